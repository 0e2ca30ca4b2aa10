# Each label is placed by the anchor that it names. The red dot marks its position.
size: [420, 220]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {<<: &label {size: 15, box: {color: "#d0e0f8"}}, text: baseline-left, anchor: baseline-left, at: [14, 28]}
  - rect: {at: [12, 26], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: baseline, anchor: baseline, at: [210, 28]}
  - rect: {at: [208, 26], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: baseline-right, anchor: baseline-right, at: [406, 28]}
  - rect: {at: [404, 26], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: top-left, anchor: top-left, at: [14, 62]}
  - rect: {at: [12, 60], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: top, anchor: top, at: [210, 62]}
  - rect: {at: [208, 60], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: top-right, anchor: top-right, at: [406, 62]}
  - rect: {at: [404, 60], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: left, anchor: left, at: [14, 130]}
  - rect: {at: [12, 128], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: center, anchor: center, at: [210, 130]}
  - rect: {at: [208, 128], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: right, anchor: right, at: [406, 130]}
  - rect: {at: [404, 128], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: bottom-left, anchor: bottom-left, at: [14, 204]}
  - rect: {at: [12, 202], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: bottom, anchor: bottom, at: [210, 204]}
  - rect: {at: [208, 202], size: [4, 4], color: "#e00000"}
  - {<<: *label, text: bottom-right, anchor: bottom-right, at: [406, 204]}
  - rect: {at: [404, 202], size: [4, 4], color: "#e00000"}
