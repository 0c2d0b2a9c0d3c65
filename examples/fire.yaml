# A forest fire, with no agents. It goes round the lakes, and a firebreak holds it but for a gap.
#   fuzzysim run fire.yaml
#   fuzzysim run fire.yaml --set gap=0
fuzzysim: 1

params:
  side: {default: 512, range: [16, 16384], about: metres}
  heat: {default: 100, about: the damage that a burning cell deals in a second}
  gap: {default: 12, about: the width of the opening in the firebreak}

run: {duration: 10min}

world:
  size: [side, side]
  terrain: {seed: 3, hills: 20, scale: 90, water: 12%}
  obstacles:
    - {line: [[0.7 * side, 0], [0.7 * side, side / 2 - gap / 2]], width: 3}
    - {line: [[0.7 * side, side / 2 + gap / 2], [0.7 * side, side]], width: 3}

fire: {cell: 1, health: 100, damage: heat, burnout: -300}

events:
  - {at: 0s, ignite: [0.35 * side, side / 2], radius: 2}

metrics:
  burning: fire.burning
  burnt: fire.burnt
  burnt_share: burnt / (side * side)

expect:
  - eventually: burnt_share > 50%
