# How dangerous a fire feels, from 0 to 100. Try it:
#   fuzzysim eval danger.yaml distance=6 heat=0
fuzzysim: 1

fuzzy:
  fire_danger:
    inputs:
      distance:               # metres to the nearest flame
        range: [0, 20]
        terms:
          near: left(5, 6)
          medium: middle(11, 6)
          far: right(18, 7)
      heat:                   # one's own temperature; clothes catch at 100
        range: [0, 100]
        terms:
          hot: right(40, 40)
    outputs:
      danger:
        range: [0, 100]
        defuzzify: maxav
        terms:
          low: left(0, 50)
          some: middle(50, 30)
          high: right(100, 70)
    rules:
      - if distance is near or heat is fairly hot then danger is high
      - if distance is medium then danger is some
      - if distance is very far and heat is not hot then danger is low
