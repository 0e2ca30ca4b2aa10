# Each row starts an eighth of a pixel further right, so the stems move in steps of a quarter, every
# second row. Baselines snap to integer pixels. The last row's spacing must be even.
size: [200, 150]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [10, 14]}
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [10.125, 27.3]}
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [10.25, 40.6]}
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [10.375, 53.9]}
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [10.5, 67.2]}
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [10.625, 80.5]}
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [10.75, 93.8]}
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [10.875, 107.1]}
  - {text: "Hill |l|l| minimum, 1.1", size: 13, at: [11, 120.4]}
  - {text: iiiiiiiiiiiiiiiiiiii, size: 16, at: [10, 142]}
