description: With no tolerance, the golden is not rounded
steps: 2
bodies: [{name: post, type: kinematic, box: [1, 1]}]
golden: {tolerance: {position: 0}}
view: {size: [32, 20]}
