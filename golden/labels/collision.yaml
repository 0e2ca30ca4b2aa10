# Every red label loses a collision, so the image has no red.
size: [420, 220]
background: "#fff"
fonts: {sans: DejaVuSans.ttf}
camera: {}
counters: {collided: 6}
draw:
  # The higher priority wins, and a hidden label hides nothing.
  - {text: Lower, at: [55, 22], priority: 1, <<: &loser {collide: true, color: "#f00"}}
  - {text: Higher, at: [10, 22], priority: 2, collide: true}
  - {text: Lowest, at: [90, 22], priority: -1, collide: true}
  # At equal priority the earlier label wins.
  - {text: Earlier, at: [190, 22], collide: true}
  - {text: Later, at: [220, 28], <<: *loser}
  - {text: Padded, at: [300, 22], collide: {padding: 12}}
  - {text: Near, at: [365, 22], <<: *loser}
  # Only the bounding boxes of these overlap.
  - {text: Parallel streets, at: [10, 140], rotate: -45, collide: true}
  - {text: Parallel streets, at: [40, 140], rotate: -45, collide: true}
  # A curved label occupies only its glyphs.
  - {text: A ring road runs around the town, at: [340, 120], collide: true,
     path: {circle: {radius: 50, start: -150}}}
  - {text: Town, at: [340, 120], anchor: center, collide: true}
  - {text: Gate, at: [340, 66], anchor: center, <<: *loser}
  # World labels and screen labels collide with each other.
  - {text: Near, at: [-0.2, 0, 2], anchor: center, <<: *loser}
  - {text: Far, at: [0, 0, -5], anchor: center, priority: 1, collide: true}
  - {text: Screen, at: [160, 190], collide: true}
  - {text: World, at: [-1, -4, 0], <<: *loser}
  # Text without `collide` neither hides nor is hidden.
  - {text: Free, at: [160, 200], color: "#08f"}
