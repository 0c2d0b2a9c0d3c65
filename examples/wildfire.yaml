# A fire in the hills, driven by a wind that veers. It runs uphill and through grass, crawls through
# forest, and is held by a firebreak but for a gap. ignition.asc holds when each cell caught fire.
#   fuzzysim run wildfire.yaml --out burn --table metrics,ignition
#   fuzzysim run wildfire.yaml --set wind=0
#   fuzzysim run wildfire.yaml --set gap=0
fuzzysim: 1

params:
  wind: {default: 9, range: [0, 30], about: metres a second}
  veer: {default: 60, about: degrees by which the wind turns clockwise in the first 20 minutes}
  gap: {default: 50, range: [0, 500], about: the width of the opening in the firebreak}
  land: {file: none, about: a height map to burn in place of the generated hills}

run: {duration: 25min, step: 0.5s, every: 10s}

world:
  size: [2000, 1400]
  cell: 5
  terrain: {file: land, seed: 11, hills: 160, scale: 450, water: 4%}

fire:
  damage: 4
  neighbours: 8
  slope: 4
  variation: 40%
  wind:
    speed: wind
    from: 240 + veer * min(time / 20min, 1)
  health: 100    # scrub, wherever no class lies
  fuel:
    classes:
      grass:
        health: 45
        areas: {line: [[250, 300], [700, 480], [1150, 420]], width: 160}
      forest:
        health: 220
        areas:
          - {circle: [750, 900], radius: 230}
          - {circle: [1650, 450], radius: 200}
      firebreak:
        burns: false
        areas:
          - {line: [[1300, 0], [1250, 700 - gap / 2]], width: 15}
          - {line: [[1250, 700 + gap / 2], [1350, 1400]], width: 15}

events:
  - {at: 0s, ignite: [250, 280], radius: 10}

metrics:
  burning: fire.burning
  hectares_burnt: fire.burnt * 5 * 5 / 10_000

expect:
  - eventually: hectares_burnt > 50
