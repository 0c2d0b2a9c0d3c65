# Wolves, sheep and grass on a torus, after Wilensky's NetLogo model, with the rates of Mesa's example.
# Animals step to a random neighbouring cell. A tick is one step.
#   fuzzysim run wolf_sheep.yaml
#   fuzzysim run wolf_sheep.yaml --set side=20       # Mesa's own grid, on which one kind soon dies out
fuzzysim: 1

params:
  side: {default: 100, range: [2, 2000], about: cells}
  initial_sheep: round(100 * side^2 / 400)
  initial_wolves: round(50 * side^2 / 400)
  sheep_reproduce: 0.04
  wolf_reproduce: 0.05
  sheep_gain_from_food: 4
  wolf_gain_from_food: 20
  grass_regrowth_time: 30s

run: {step: 1s, duration: 1000s}

world:
  size: [side, side]

objects:
  grass:
    stocks:
      blades:
        start: chance(50%)
        capacity: 1
        regrow: grass_regrowth_time
    timers:
      first_growth: {countdown: "uniform(1s, grass_regrowth_time)", running: blades == 0}
    triggers:
      sprout:
        when: first_growth == 0 and blades == 0 and time < grass_regrowth_time
        do: {produce: {blades: all}}

machines:
  roam:
    states:
      roaming:
        move_to: {target: next_cell, speed: 2 * side}

agents:
  animal:
    machine: roam
    radius: 0
    vars:
      energy: {rate: -1}
    stocks: {life: 0}
    let:
      way: choice([1, 0], [-1, 0], [0, 1], [0, -1])
      next_cell: ["mod(x + way.x, side)", "mod(y + way.y, side)"]
    dies_when: {starved: energy < 0}

  sheep:
    extends: animal
    vars:
      energy: {start: "uniform(0, 2 * sheep_gain_from_food)"}
    stocks: {life: 1, blades: 0}
    let:
      meal: nearest(grass within 0.1 where blades > 0)
    triggers:
      graze:
        while: meal
        do:
          - {take: {blades: 1}, from: meal}
          - consume: {blades: 1}
          - set: {energy: energy + sheep_gain_from_food}
      breed:
        while: chance(sheep_reproduce)
        do:
          - set: {energy: energy / 2}
          - spawn: {kind: sheep, with: {energy: energy}}
    dies_when: {eaten: life == 0}

  wolf:
    extends: animal
    vars:
      energy: {start: "uniform(0, 2 * wolf_gain_from_food)"}
    let:
      meal: nearest(sheep within 0.1 where life > 0)
    triggers:
      hunt:
        while: meal
        do:
          - {take: {life: 1}, from: meal}
          - consume: {life: 1}
          - set: {energy: energy + wolf_gain_from_food}
      breed:
        while: chance(wolf_reproduce)
        do:
          - set: {energy: energy / 2}
          - spawn: {kind: wolf, with: {energy: energy}}

spawn:
  - {kind: grass, count: side^2, at: ["mod(index, side) + 0.5", floor(index / side) + 0.5]}
  - kind: sheep
    count: initial_sheep
    at: &any_cell ["floor(uniform(0, side)) + 0.5", "floor(uniform(0, side)) + 0.5"]
  - {kind: wolf, count: initial_wolves, at: *any_cell}

metrics:
  wolves: count(wolf)
  flock: count(sheep)
  grown: sum(grass, blades)

expect:
  - always: wolves > 0 and flock > 0
