// A clinic as an M/M/c queue. If nobody gives up, the share who have to wait is Erlang's C formula.
// If patience is exponential, the share who give up is that of Erlang A (Palm's M/M/c+M). The order
// of service changes neither, so both hold with urgent patients too. One second here is an hour.
import { run, simulation } from "../mod.ts";

const title = "Clinic";
const description = "Urgent patients, in red, go first. Those who wait too long give up.";
const options = {
  title,
  description,
  width: 900,
  height: 320,
  rate: 30,
  seconds: 600,
  background: "#f4f8f7",
};

interface Patient {
  urgent: boolean;
  seen: boolean;
}

export const clinic = simulation(options, (sim) => {
  const { random } = sim;
  const arrivals = sim.param("arrivals", 3.5, { min: 0.1, max: 10, step: 0.1 });
  const patience = sim.param("patience", 4, { min: 0.1, max: 20, step: 0.1 });
  const givingUp = sim.param("giving up", true);
  const doctors = sim.resource(sim.param("doctors", 3, { min: 1, max: 6, step: 1 }).value);

  const waited = sim.tally("had to wait"), gaveUp = sim.tally("gave up");
  const waits = { urgent: sim.tally("urgent wait"), routine: sim.tally("routine wait") };
  sim.measure("queue", () => doctors.waiting, { summary: "mean" });

  const present = new Set<Patient>();

  function* visit(patient: Patient) {
    const arrived = sim.now;
    present.add(patient);
    waited.add(doctors.busy === doctors.capacity);
    patient.seen = yield* doctors.take({
      priority: patient.urgent ? 0 : 1,
      patience: givingUp.value ? random.exponential(1 / patience.value) : Infinity,
    });
    gaveUp.add(!patient.seen);
    if (patient.seen) {
      waits[patient.urgent ? "urgent" : "routine"].add(sim.now - arrived);
      yield random.exponential(1);
      doctors.release();
    }
    present.delete(patient);
  }

  sim.script(function* () {
    for (;;) {
      yield random.exponential(arrivals.value);
      sim.script(visit({ urgent: random.chance(0.25), seen: false }));
    }
  });

  sim.view(sim.time$, (pen) => {
    const person = (x: number, colour: string) => {
      pen.rect(x, -45, 24, 50, { fill: colour, corner: 10 });
      pen.circle(x, -6, 11, colour);
    };
    const colourOf = ({ urgent }: Patient) => urgent ? "#d9534f" : "#5b8fb9";
    const patients = [...present], roomX = (n: number) => 400 - 80 * n;
    for (let n = 0; n < doctors.capacity; n++) {
      pen.rect(roomX(n), -10, 72, 120, { fill: "#dcebe7", corner: 8 });
      pen.text("+", roomX(n), 30, { size: 34, fill: "#2a9d8f" });
    }
    patients.filter(({ seen }) => seen).forEach((patient, n) =>
      person(roomX(n), colourOf(patient))
    );
    patients.filter(({ seen }) => !seen).sort((a, b) => +b.urgent - +a.urgent).slice(0, 20)
      .forEach((patient, n) => person(roomX(doctors.capacity) - 32 * n, colourOf(patient)));
    pen.rect(0, -72, 900, 4, "#c4d3cf");
    const text = `${doctors.waiting} waiting · ${gaveUp.values.filter(Boolean).length} gave up`;
    pen.text(text, -420, 115, { size: 22, align: "left", fill: "#264653" });
  });
});

if (import.meta.main) await run(clinic);
