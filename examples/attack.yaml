# How much a guard wants to attack, as a full matrix of rules. Combs' method makes do with six:
#   fuzzysim convert attack.yaml --combs -o small.yaml
fuzzysim: 1

fuzzy:
  attack:
    inputs:
      distance:
        range: [0, 50]
        terms: {near: "left(0, 25)", medium: "middle(25, 25)", far: "right(50, 25)"}
      ammo:
        range: [0, 40]
        terms: {low: "left(0, 10)", okay: "triangle(0, 10, 30)", loads: "right(30, 20)"}
    outputs:
      desire:
        range: [0, 100]
        terms: {weak: "left(25, 25)", fair: "middle(50, 25)", strong: "right(75, 25)"}
    rules:
      - if distance is far and ammo is low then desire is weak
      - if distance is far and ammo is okay then desire is weak
      - if distance is far and ammo is loads then desire is fair
      - if distance is medium and ammo is low then desire is weak
      - if distance is medium and ammo is okay then desire is fair
      - if distance is medium and ammo is loads then desire is strong
      - if distance is near and ammo is low then desire is fair
      - if distance is near and ammo is okay then desire is strong
      - if distance is near and ammo is loads then desire is strong
