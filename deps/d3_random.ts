// @ts-types="npm:@types/d3-random@3.0.4"
export { randomBinomial, randomGamma, randomLogNormal, randomPoisson } from "npm:d3-random@3.0.1";
