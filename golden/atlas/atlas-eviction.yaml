# One page of 128 px holds about 16 of these ideographs. Each frame draws several times as many, so
# slots are reused between frames and under quads that are still waiting to be drawn. A stale slot
# shows as a wrong or broken character: the rows run on in code order, and the retained label, drawn
# among them, must be intact.
size: [400, 228]
background: "#ffffff"
fonts:
  sans: DejaVuSans.ttf
  cjk: {file: NotoSansCJK-Regular.ttc, index: 0}
atlas: {strategy: shelf, size: 128, pages: 1}
counters: {evictions: {min: 150}, flushes: {min: 10}, pages: 1}
frames:
  - - {text: Kept since frame 1, size: 24, at: [200, 114], anchor: center, color: "#ffffff",
       box: {color: "#b01030", padding: 3}, keep: title}
    - {<<: &han {font: cjk, size: 24}, at: [8, 30], text: 一丁丂七丄丅丆万丈三上下丌不与丏}
    - {<<: *han, at: [8, 58], text: 丐丑丒专且丕世丗丘丙业丛东丝丞丟}
  -
    - {<<: *han, at: [8, 30], text: 丠両丢丣两严並丧丨丩个丫丬中丮丯}
    - {<<: *han, at: [8, 58], text: 丰丱串丳临丵丶丷丸丹为主丼丽举丿}
    - {<<: *han, at: [8, 86], text: 乀乁乂乃乄久乆乇么义乊之乌乍乎乏}
    - {<<: *han, at: [8, 158], text: 乐乑乒乓乔乕乖乗乘乙乚乛乜九乞也}
    - {<<: *han, at: [8, 186], text: 习乡乢乣乤乥书乧乨乩乪乫乬乭乮乯}
    - {<<: *han, at: [8, 214], text: 买乱乲乳乴乵乶乷乸乹乺乻乼乽乾乿}
  - counters: {evictions: {min: 50}, flushes: {min: 3}}
    draw:
    - {<<: *han, at: [8, 30], text: 亀亁亂亃亄亅了亇予争亊事二亍于亏}
    - {<<: *han, at: [8, 58], text: 亐云互亓五井亖亗亘亙亚些亜亝亞亟}
    - {<<: *han, at: [8, 86], text: 亠亡亢亣交亥亦产亨亩亪享京亭亮亯}
    - {keep: title}
    - {<<: *han, at: [8, 158], text: 亰亱亲亳亴亵亶亷亸亹人亻亼亽亾亿}
    - {<<: *han, at: [8, 186], text: 什仁仂仃仄仅仆仇仈仉今介仌仍从仏}
    - {<<: *han, at: [8, 214], text: 仐仑仒仓仔仕他仗付仙仚仛仜仝仞仟}
