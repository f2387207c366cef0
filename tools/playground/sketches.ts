// The programs that this browser keeps. A sketch's code and its label have a key each. A draft of
// 0.2.0 is such code with no label, whose id is the address that it was made at.

import { tryStorage } from "../../host/page/dom/dom.ts";

const CODE = "glowworm playground:", LABEL = "glowworm sketch:", UNDO = "glowworm undo:";

/** What is known of a sketch beside its code. */
interface Label {
  /** Until it is renamed, a sketch goes by its program's title. */
  name?: string;
  editedAt?: number;
  deleted?: boolean;
}

export interface Sketch extends Label {
  id: string;
  code: string;
  name: string;
}

const labelOf = (id: string): Label =>
  tryStorage(() => JSON.parse(localStorage.getItem(LABEL + id)!)) ?? {};

/** The title that a program's text gives. */
export function titleIn(code: string): string {
  return code.match(/\btitle\s*[:=]\s*(["'`])(.{1,60}?)\1/)?.[2] ?? "Untitled";
}

/** Ids sort by age, after those of drafts. */
export const newId = (): string => `~${Date.now()}${Math.random()}`;

export function storedCode(id: string): string | undefined {
  return tryStorage(() => localStorage.getItem(CODE + id)) ?? undefined;
}

/** Every sketch, oldest first. Those that share a name are numbered. */
export function allSketches(): Sketch[] {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [], taken = new Set<string>();
  return keys.filter((key) => key.startsWith(CODE)).sort().map((key) => {
    const id = key.slice(CODE.length), code = storedCode(id) ?? "", label = labelOf(id);
    const wanted = label.name ?? titleIn(code);
    let name = wanted;
    for (let n = 2; taken.has(name); n++) name = `${wanted} ${n}`;
    taken.add(name);
    return { ...label, id, code, name };
  });
}

/** The sketch that was edited last, of those that are not deleted. */
export function latestSketch(): Sketch | undefined {
  return allSketches().filter(({ deleted }) => !deleted)
    .sort((a, b) => (b.editedAt ?? 0) - (a.editedAt ?? 0))[0];
}

export function relabel(id: string, changes: Label): void {
  localStorage.setItem(LABEL + id, JSON.stringify({ ...labelOf(id), ...changes }));
}

/** It throws if the browser will not keep the code. */
export function storeCode(id: string, code: string): void {
  localStorage.setItem(CODE + id, code);
  relabel(id, { editedAt: Date.now(), deleted: false });
}

export function erase(id: string): void {
  localStorage.removeItem(CODE + id);
  localStorage.removeItem(LABEL + id);
  sessionStorage.removeItem(UNDO + id);
}

/** An undo history belongs to one tab, and outlasts a reload of it. */
export function storeUndo(id: string, snapshot: string): void {
  // If this fails, the code itself is still kept.
  tryStorage(() => sessionStorage.setItem(UNDO + id, snapshot));
}

export function storedUndo(id: string): string | undefined {
  return tryStorage(() => sessionStorage.getItem(UNDO + id)) ?? undefined;
}
