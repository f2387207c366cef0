/** The largest inputs that Glowworm accepts. docs/limits.md explains each. */
export const LIMITS = {
  /** Pixels along one side of a picture, after scaling. */
  side: 8192,
  /** Ticks a second. */
  rate: 10_000,
  /** Shapes in one view. */
  shapes: 10_000_000,
  /** Points of lines, polygons and paths in one view. */
  points: 50_000_000,
  /** Cells of grids and pixels of images that one trail holds. */
  cellsInView: 256_000_000,
  /** Bytes of drawings that a kept view holds before it merges the older ones into an image. */
  keptBytes: 32_000_000,
  /** Agents in one population. */
  agents: 5_000_000,
  /** Links in one network. */
  links: 5_000_000,
  /** Events of `sim.after` and steps of scripts at one and the same time. */
  events: 5_000_000,
  /** Steps of one script at one and the same time. */
  steps: 1_000_000,
  /** Steps of one call of `integrate` with a tolerance. */
  substeps: 1_000_000,
  /** Cells in one grid. */
  cells: 64_000_000,
  /** Cells that are crossed in one call of `slide` or `bounce`. */
  slide: 1_000_000,
  /** Seconds of one tone. */
  tone: 60,
  /** Sounds that begin at one and the same time. Further ones are left out. */
  chord: 32,
  /** Moves that wait for one turtle. */
  moves: 2_000_000,
  /** Bytes in a recording. */
  recording: 256_000_000,
  /** Characters in a table that is read, and also its cells, blank ones included. */
  table: 50_000_000,
  /** Runs in a sweep. */
  runs: 1_000_000,
  /** Frames in an export. */
  frames: 10_000_000,
} as const;
