// An agent stays the user's own object. Its x and y become accessors, so that its population sees
// every move. The accessors find the population through #private fields that are added to the object.

/** Stores the x and y of agents, by slot. A population is one. */
export interface PlaceStore {
  xOf(slot: number): number;
  yOf(slot: number): number;
  setX(slot: number, x: number): void;
  setY(slot: number, y: number): void;
}

/** The x and y of one agent that has been removed from its population. */
class DetachedPlace implements PlaceStore {
  constructor(private x: number, private y: number) {}

  xOf(): number {
    return this.x;
  }

  yOf(): number {
    return this.y;
  }

  setX(_: number, x: number): void {
    this.x = x;
  }

  setY(_: number, y: number): void {
    this.y = y;
  }
}

/**
 * When a base constructor returns an object, a subclass puts its fields on that object, #private
 * ones included. Extending null saves allocating a `this` that would be thrown away.
 */
class ExistingObject extends null {
  constructor(object: object) {
    return object;
  }
}

/** With no prototype to search, a descriptor is read a tenth sooner. */
function accessor(parts: PropertyDescriptor & ThisType<AgentBinding>): PropertyDescriptor {
  return Object.assign(Object.create(null), parts, { enumerable: true });
}

/** The #private fields of an agent, which bind it to a slot of its population. */
export class AgentBinding extends ExistingObject {
  #store!: PlaceStore;
  #slot = 0;
  #birth = 0;

  static readonly #X = accessor({
    get() {
      return this.#store.xOf(this.#slot);
    },
    set(x: number) {
      this.#store.setX(this.#slot, x);
    },
  });

  static readonly #Y = accessor({
    get() {
      return this.#store.yOf(this.#slot);
    },
    set(y: number) {
      this.#store.setY(this.#slot, y);
    },
  });

  /** Whether an object is an agent, or has been one. */
  static is(object: object): boolean {
    return #store in object;
  }

  static isInPopulation(agent: object): boolean {
    return (agent as AgentBinding).#slot !== 0;
  }

  /** How many agents its run had made before it. This finds it again when the run is rebuilt. */
  static birthOf(agent: object): number {
    return (agent as AgentBinding).#birth;
  }

  /** Makes an object an agent, or returns false if it is frozen. Call `enter` next. */
  static adopt(object: object, birth: number): boolean {
    const fits = Reflect.defineProperty(object, "x", AgentBinding.#X) &&
      Reflect.defineProperty(object, "y", AgentBinding.#Y);
    if (fits) new AgentBinding(object).#birth = birth;
    return fits;
  }

  static enter(agent: object, store: PlaceStore, slot: number): void {
    (agent as AgentBinding).#store = store;
    (agent as AgentBinding).#slot = slot;
  }

  /** Takes an agent out of its population. Its x and y go on working as plain numbers. */
  static leave(agent: object, x: number, y: number): void {
    AgentBinding.enter(agent, new DetachedPlace(x, y), 0);
  }

  /** The slot of an object in `store`, or 0 if it is not in that store. */
  static slotIn(store: PlaceStore, object: object): number {
    return #store in object && object.#store === store ? object.#slot : 0;
  }
}
