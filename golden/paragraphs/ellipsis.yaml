# A line limit with and without an ellipsis, which stays within the width, and at the left of text
# that runs from right to left. Text that fits gets none.
size: [380, 150]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - &cell {text: "A caption far too long for the room that it has been given on this small card",
           size: 14, width: 170, max_lines: 1, at: [10, 10], anchor: top-left, box: {color: "#eef2f8", padding: 3}}
  - {<<: *cell, max_lines: 2, at: [10, 44]}
  - {<<: *cell, max_lines: 2, ellipsis: false, at: [10, 96]}
  - {<<: *cell, text: It fits, at: [200, 10]}
  - {<<: *cell, max_lines: 2, align: center, at: [200, 44]}
  - {<<: *cell, text: "כותרת ארוכה מדי בשביל המקום שנשאר לה על הכרטיס הקטן הזה, ולכן היא נחתכת", max_lines: 2, at: [200, 96]}
