export { CholeskyDecomposition, correlation, Matrix, pseudoInverse } from "npm:ml-matrix@6.15.1";
