/** Whether the text of an error says that Deno has refused a permission. */
export const lacksPermission = (text: string): boolean =>
  /NotCapable|Requires \w+ access/.test(text);
