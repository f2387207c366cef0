export { uniformFloat64 } from "npm:pure-rand@8.4.2/distribution/uniformFloat64";
export { xoroshiro128plus } from "npm:pure-rand@8.4.2/generator/xoroshiro128plus";
