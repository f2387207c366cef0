"""An M/M/c queue in SimPy. It reads its sizes as a line of JSON, and answers with one."""

import json
import random
import time

import simpy

queue = json.loads(input())
waits = []


def customer(env, desk):
    arrived = env.now
    with desk.request() as turn:
        yield turn
        waits.append(env.now - arrived)
        yield env.timeout(random.expovariate(1))


def source(env, desk):
    for _ in range(queue["customers"]):
        yield env.timeout(random.expovariate(queue["arrivals"]))
        env.process(customer(env, desk))


began = time.perf_counter()
env = simpy.Environment()
env.process(source(env, simpy.Resource(env, queue["servers"])))
env.run()
milliseconds = 1000 * (time.perf_counter() - began)
print(json.dumps({"milliseconds": milliseconds, "wait": sum(waits) / len(waits)}), flush=True)
