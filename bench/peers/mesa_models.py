"""The three agent models in Mesa 3. Each line of input asks for runs; each line of output has them."""

import json
import sys
import time
import warnings

import numpy as np
from mesa import DataCollector, Model, __version__
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent

warnings.simplefilter("ignore")


class Bird(ContinuousSpaceAgent):
    def __init__(self, model):
        super().__init__(model.space, model)
        self.position = model.rng.random(2) * model.space.size
        self.velocity = model.rng.uniform(-1, 1, 2)

    def step(self):
        others, distances = self.get_neighbors_in_radius(self.model.sight)
        if others:
            offsets = self.space.calculate_difference_vector(self.position, agents=others)
            turn = 0.03 * offsets.sum(axis=0) - 0.015 * offsets[distances < 1].sum(axis=0)
            turn += 0.05 * np.sum([other.velocity for other in others], axis=0)
            self.velocity += turn / len(others)
        self.velocity /= np.linalg.norm(self.velocity)
        self.position += self.velocity


class Flocking(Model):
    def __init__(self, seed, birds, size, sight):
        super().__init__(rng=seed)
        self.sight = sight
        box = [[0, size], [0, size]]
        self.space = ContinuousSpace(box, torus=True, random=self.random, n_agents=birds)
        Bird.create_agents(self, birds)

    def step(self):
        self.agents.shuffle_do("step")

    def result(self):
        return float(np.linalg.norm(np.mean(self.agents.get("velocity"), axis=0)))


class Person(CellAgent):
    def __init__(self, model, cell, group):
        super().__init__(model)
        self.cell = cell
        self.group = group

    def step(self):
        around = self.cell.get_neighborhood(radius=self.model.radius).agents
        if sum(other.group == self.group for other in around) >= self.model.alike:
            self.model.content += 1
        else:
            self.cell = self.model.grid.select_random_empty_cell()


class Schelling(Model):
    def __init__(self, seed, agents, size, radius, alike):
        super().__init__(rng=seed)
        self.radius, self.alike, self.content = radius, alike, 0
        self.grid = OrthogonalMooreGrid((size, size), capacity=1, random=self.random)
        for i, cell in enumerate(self.random.sample(self.grid.all_cells.cells, agents)):
            Person(self, cell, i % 2)

    def step(self):
        self.content = 0
        self.agents.shuffle_do("step")

    def result(self):
        return self.content / len(self.agents)


class Animal(CellAgent):
    def __init__(self, model, cell, energy):
        super().__init__(model)
        self.cell = cell
        self.energy = energy

    def step(self, breed):
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.eat() - 1
        if self.energy < 0:
            self.remove()
        elif self.random.random() < breed:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)


class Sheep(Animal):
    def eat(self):
        if self.model.wait[self.cell.coordinate] > 0:
            return 0
        self.model.wait[self.cell.coordinate] = self.model.regrowth
        return 5


class Wolf(Animal):
    def eat(self):
        prey = [agent for agent in self.cell.agents if isinstance(agent, Sheep)]
        if not prey:
            return 0
        self.random.choice(prey).remove()
        return 13


class WolfSheep(Model):
    def __init__(self, seed, size, sheep, wolves, regrowth, **breed):
        super().__init__(rng=seed)
        self.regrowth, self.breed = regrowth, breed
        self.grid = OrthogonalMooreGrid((size, size), random=self.random)
        grown = self.rng.random((size, size)) < 0.5
        self.wait = np.where(grown, 0, self.rng.integers(1, regrowth + 1, (size, size)))
        for kind, count, most in ((Sheep, sheep, 10), (Wolf, wolves, 26)):
            for _ in range(count):
                kind(self, self.grid.all_cells.select_random_cell(), self.random.randint(1, most))

    def step(self):
        self.agents_by_type[Sheep].shuffle_do("step", self.breed["sheep breed"])
        self.agents_by_type[Wolf].shuffle_do("step", self.breed["wolves breed"])
        self.wait[self.wait > 0] -= 1

    def result(self):
        return len(self.agents_by_type[Sheep])


MODELS = {"flocking": Flocking, "schelling": Schelling, "wolf-sheep": WolfSheep}

for line in sys.stdin:
    asked = json.loads(line)
    start = time.perf_counter()
    model = MODELS[asked["model"]](asked["seed"], **asked["params"])
    collector = DataCollector({"result": model.result})
    for _ in range(asked["ticks"]):
        model.step()
        collector.collect(model)
    elapsed = 1000 * (time.perf_counter() - start)
    print(json.dumps({"time": elapsed, "result": model.result(), "version": __version__}), flush=True)
