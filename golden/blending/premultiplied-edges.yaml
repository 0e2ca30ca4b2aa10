# Light, dark, colored and translucent text, pixel-aligned and magnified, over four backgrounds.
# Wrong alpha shows as a fringe around white on white, which should be invisible, as thin or blocky
# translucent text, and as too little alpha in the last column, which has no background.
size: [560, 260]
fonts: {sans: DejaVuSans.ttf}
draw:
  # light background
  - rect: {at: [0, 0], size: [140, 260], color: "#ffffff"}
  - {text: Og█, size: 20, at: [8, 38], color: "#ffffff"}
  - {text: Og, size: 14, at: [66.5, 38], scale: 3.3, color: "#ffffff"}
  - {text: Og█, size: 20, at: [8, 88], color: "#000000"}
  - {text: Og, size: 14, at: [66.5, 88], scale: 3.3, color: "#000000"}
  - {text: Og█, size: 20, at: [8, 138], color: "#ff9010"}
  - {text: Og, size: 14, at: [66.5, 138], scale: 3.3, color: "#ff9010"}
  - {text: Og█, size: 20, at: [8, 188], color: "#ffffff80"}
  - {text: Og, size: 14, at: [66.5, 188], scale: 3.3, color: "#ffffff80"}
  - {text: Og█, size: 20, at: [8, 238], color: "#e0206080"}
  - {text: Og, size: 14, at: [66.5, 238], scale: 3.3, color: "#e0206080"}
  # dark background
  - rect: {at: [140, 0], size: [140, 260], color: "#101018"}
  - {text: Og█, size: 20, at: [148, 38], color: "#ffffff"}
  - {text: Og, size: 14, at: [206.5, 38], scale: 3.3, color: "#ffffff"}
  - {text: Og█, size: 20, at: [148, 88], color: "#000000"}
  - {text: Og, size: 14, at: [206.5, 88], scale: 3.3, color: "#000000"}
  - {text: Og█, size: 20, at: [148, 138], color: "#ff9010"}
  - {text: Og, size: 14, at: [206.5, 138], scale: 3.3, color: "#ff9010"}
  - {text: Og█, size: 20, at: [148, 188], color: "#ffffff80"}
  - {text: Og, size: 14, at: [206.5, 188], scale: 3.3, color: "#ffffff80"}
  - {text: Og█, size: 20, at: [148, 238], color: "#e0206080"}
  - {text: Og, size: 14, at: [206.5, 238], scale: 3.3, color: "#e0206080"}
  # colored background
  - rect: {at: [280, 0], size: [140, 260], color: "#1d7f8c"}
  - {text: Og█, size: 20, at: [288, 38], color: "#ffffff"}
  - {text: Og, size: 14, at: [346.5, 38], scale: 3.3, color: "#ffffff"}
  - {text: Og█, size: 20, at: [288, 88], color: "#000000"}
  - {text: Og, size: 14, at: [346.5, 88], scale: 3.3, color: "#000000"}
  - {text: Og█, size: 20, at: [288, 138], color: "#ff9010"}
  - {text: Og, size: 14, at: [346.5, 138], scale: 3.3, color: "#ff9010"}
  - {text: Og█, size: 20, at: [288, 188], color: "#ffffff80"}
  - {text: Og, size: 14, at: [346.5, 188], scale: 3.3, color: "#ffffff80"}
  - {text: Og█, size: 20, at: [288, 238], color: "#e0206080"}
  - {text: Og, size: 14, at: [346.5, 238], scale: 3.3, color: "#e0206080"}
  # transparent background
  - {text: Og█, size: 20, at: [428, 38], color: "#ffffff"}
  - {text: Og, size: 14, at: [486.5, 38], scale: 3.3, color: "#ffffff"}
  - {text: Og█, size: 20, at: [428, 88], color: "#000000"}
  - {text: Og, size: 14, at: [486.5, 88], scale: 3.3, color: "#000000"}
  - {text: Og█, size: 20, at: [428, 138], color: "#ff9010"}
  - {text: Og, size: 14, at: [486.5, 138], scale: 3.3, color: "#ff9010"}
  - {text: Og█, size: 20, at: [428, 188], color: "#ffffff80"}
  - {text: Og, size: 14, at: [486.5, 188], scale: 3.3, color: "#ffffff80"}
  - {text: Og█, size: 20, at: [428, 238], color: "#e0206080"}
  - {text: Og, size: 14, at: [486.5, 238], scale: 3.3, color: "#e0206080"}
