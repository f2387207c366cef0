/** Parameters that make the largest examples small, for tests that go through all of them. */
export const SMALLER = {
  fireflies: { flies: 30 },
  flow_field: { specks: 300 },
  forest: { trees: 1000 },
  gray_scott: { size: 48 },
  life: { size: 100 },
  swarm: { particles: 1000 },
};
