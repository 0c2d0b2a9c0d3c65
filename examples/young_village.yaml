# A village without a single building. Its god builds what the stores allow, and settlers come.
#   fuzzysim run young_village.yaml
#   fuzzysim run young_village.yaml --table events | grep cast
fuzzysim: 1
include: agents/god.yaml

params:
  villagers: {default: 12, about: at the start}
  accidents: 0

run: {duration: 5days}

world:
  size: [160, 160]
  cell: 2
  terrain: {seed: 7, hills: 8, scale: 80, water: 5%}
  let:
    people: count(villager)
    site: random_point(40, nearest(god))
    wood: sum(god, wood) + sum(storehouse, wood)
    stone: sum(god, stone) + sum(storehouse, stone)

spawn:
  - {kind: god, at: [80, 80]}
  - {kind: tree, count: 50}
  - {kind: bush, count: 50}
  - {kind: rock, count: 8}
  - {kind: villager, count: villagers, at: [80, 80], within: 20}

events:
  # The god builds, in this order of need. A site that does not fit is refused, and another is tried.
  - {every: 10s, when: count(campfire) < people / 12 and wood >= 10 and stone >= 4, cast: build_campfire, target: site}
  - {every: 10s, when: count(tent) < people / 3 and wood >= 30 and stone >= 4, cast: build_tent, target: site}
  - {every: 10s, when: count(canteen) < people / 20 and wood >= 60 and stone >= 20, cast: build_canteen, target: site}
  - {every: 10s, when: count(storehouse) < people / 20 and wood >= 80 and stone >= 40, cast: build_storehouse, target: site}
  # It lends a hand, and sees that someone mines.
  - {every: 30s, when: stone < 40, cast: harvest, target: nearest(rock where stone > 0)}
  - every: 1min
    when: any(bush where food == 0)
    cast: life
    target: nearest(bush where food == 0)
  - when: not any(villager where job is miner)
    cast: assign
    target: nearest(villager)
    with: {new_job: miner}
  # Settlers come while everyone has a bed.
  - about_every: 90s
    when: 3 * count(tent) >= people
    spawn: {kind: villager, count: 2, at: [80, 80], within: 60}

metrics:
  population: people
  tents: count(tent)
  canteens: count(canteen)
  storehouses: count(storehouse)
  stored_wood: wood
  stored_stone: stone
  mana: sum(god, mana)

expect:
  - finally: population > 2 * villagers and storehouses > 0
