# A villager works in the afternoon, sleeps at night, eats when hungry and runs from fire.
fuzzysim: 1
include: [places.yaml, danger.yaml]

agents:
  villager:
    speed: if(goal is flee, 4, 1.4)
    altitude: 0     # so that the god can pick it up
    vars:
      job:
        one_of: [lumberjack, gatherer, miner]
        start: choice(lumberjack = 2, gatherer = 2, miner = 1)
      hunger:
        start: uniform(0, 0.5)
        range: [0, 1]
        rate: 1 / 400s
      health:
        start: 100
        range: [0, 100]
        rate: if(hunger >= 1, -0.5, 0.2)
    stocks: {wood: 0, food: 0, stone: 0}
    let:
      danger: fire_danger(distance = fire.distance(20), heat = temperature)
    flammable: {heating: 50, cooling: 25, damage: {health: 8}}
    dies_when:
      starved: health <= 0 and hunger >= 1
      burnt: health <= 0

    goals:    # of those that can run, the highest priority wins
      flee:
        when: danger is high or (goal is flee and danger > 20)
        priority: danger
        commitment: 70
      eat: {when: hunger > 0.5, priority: hunger * 90}
      sleep: {when: night, priority: 70}
      work: {when: afternoon, priority: 70}
      free_time: {priority: 10}

    actions:    # of those that satisfy the goal, the cheapest runs
      run_away:
        satisfies: flee
        do:
          - walk_to: away_from(fire.nearest(30), 20) else random_point(20)
      have_a_meal:
        satisfies: eat
        do:
          - claim: nearest(canteen within 150 where food >= 5) else nearest(bush where food >= 5)
          - walk_to: claimed
          - take: {food: 5}
          - consume: {food: 5}
          - wait: 3s
          - set: {hunger: 0}
      go_to_bed:
        satisfies: sleep
        do:
          - claim: nearest(tent within 150 where not burning) else nearest(campfire)
          - walk_to: claimed
          - wait_until: morning
      chop:
        satisfies: work
        when: job is lumberjack
        do:
          - claim: nearest(tree where wood > 0 and not burning)
          - walk_to: claimed
          - wait: 8s
          - take:
              wood: min(10, claimed.wood)
      gather:
        satisfies: work
        when: job is gatherer
        do:
          - claim: nearest(bush where food > 0 and not burning)
          - walk_to: claimed
          - wait: 6s
          - take:
              food: min(10, claimed.food)
      mine:
        satisfies: work
        when: job is miner
        do:
          - claim: nearest(rock where stone >= 4)
          - walk_to: claimed
          - wait: 15s
          - take: {stone: 4}
      deliver:
        satisfies: work
        when: wood + food + stone > 0
        cost: 0
        do:
          - claim: if(food > 0, nearest(canteen within 150 where food < 290), none)
              else nearest(storehouse) else nearest(god)
          - walk_to: claimed
          - give: {wood: all, food: all, stone: all}
      stroll:
        satisfies: free_time
        do:
          - walk_to: random_point(120)
