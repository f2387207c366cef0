"""Cheapest paths in networkx. The first line of JSON has the links, and each later one some trips."""

import json
import sys
import time

import networkx

graph = networkx.Graph()
graph.add_weighted_edges_from(json.loads(input()))
print("true", flush=True)

for line in sys.stdin:
    began = time.perf_counter()
    paths = [networkx.bidirectional_dijkstra(graph, a, b)[1] for a, b in json.loads(line)]
    milliseconds = 1000 * (time.perf_counter() - began)
    print(json.dumps({"milliseconds": milliseconds, "paths": paths}), flush=True)
