# What to tip, in percent, for service and food rated from 0 to 10.
#   fuzzysim eval tipper.yaml service=6 food=8 --explain
#   fuzzysim convert tipper.yaml -o tipper.fis
fuzzysim: 1

fuzzy:
  tipper:
    inputs:
      service:
        range: [0, 10]
        terms:
          poor: left(1, 4)
          good: middle(5, 4)
          excellent: right(9, 4)
      food:
        range: [0, 10]
        terms:
          bad: left(2, 3)
          tasty: right(9, 4)
    outputs:
      tip:
        range: [0, 25]
        default: none
        terms:
          small: middle(5, 5)
          average: middle(12, 5)
          generous: middle(20, 5)
    rules:
      - if service is poor or food is bad then tip is small
      - if service is good then tip is average
      - if service is excellent or food is tasty then tip is generous
