// Units in words. They are labels only, and convert nothing.

/** The units of time that have a plural. Any other, such as "ms" or "Myr", stands as it is given. */
const NAMED_TIMES = /^(second|minute|hour|day|week|month|year)$/;

const pluralOf = (timeUnit: string): string => timeUnit.replace(NAMED_TIMES, "$1s");

/** A name with its unit, as on an axis: "speed (m/s)". Either may be missing. */
export function withUnit(name: string, unit: string | undefined): string {
  return name && unit ? `${name} (${unit})` : name || (unit ?? "");
}

/** The label of an axis of time: "time (days)". */
export function timeLabel(timeUnit: string): string {
  return withUnit("time", pluralOf(timeUnit));
}

/** A number with its unit: "3 m/s". */
export function amount(value: unknown, unit: string | undefined): string {
  return unit ? `${value} ${unit}` : `${value}`;
}

/** A length of simulated time: "1 day", "2.5 days". */
export function duration(time: number | string, timeUnit: string): string {
  return amount(time, `${time}` === "1" ? timeUnit : pluralOf(timeUnit));
}
