# Eight passages, more than 9,000 glyphs, on one spiral. It is built and uploaded in the first
# frame. After that the camera swings round, and each frame is one draw with no upload.
size: [960, 960]
background: "#ffffff"
fonts: {serif: DejaVuSerif.ttf}
camera: {eye: [-14, -12, 24], fov: 30}
frames:
  - - keep: spiral
      size: 10
      scale: 0.0108
      plane: {}
      path: {spiral: {radii: [470, 20], turns: 38}}
      sequence:
        - text: >
            The keeper of the tide mill rose before the water did. She had learned the hours from
            her uncle, who had learned them from a table pasted inside the door, and the table had
            long since faded to the colour of the wood. It no longer mattered. She could tell from
            the smell of the mud how far out the sea had gone, and from the noise of the gulls how
            soon it would turn. On the flood she opened the gates and let the pond fill behind the
            wall. On the ebb she shut them, waited until the wheel stood clear, and then let the
            same water out again through a channel no wider than her arms. Twice a day the moon
            ground the village its flour, and each day it came to work some fifty minutes later
            than the day before, so that in the course of a month she saw every hour of the clock
            from the top of the same ladder. Visitors thought this a hard life and asked how she
            slept. In pieces, she told them, like the shore. She kept a notebook of the sacks that
            came and went, and in its margins, without any purpose that she could name, she noted
            how high the water had climbed on the third post of the jetty. After nineteen years
            she turned back to the first page and found that the numbers had begun to repeat. She
            showed nobody. It was enough to know that something so large was also keeping count,
            and that the two accounts agreed. The mill is a tea room now, and the wheel is turned
            on Sundays by a small electric motor, at the same hour every week. The post is still
            there, and so, twice a day, is the sea.
        - color: &red "#c01020"
          text: >
            A punch cutter works on the end of a steel bar smaller than a grain of barley, and he
            works backwards. He does not make the letter. He removes whatever is not the letter,
            beginning with the hollow in its middle, which he strikes in with another punch that
            he had to cut first. To see how he is getting on he holds the steel in a candle flame
            until it is black, then touches it to a card. The soot gives a sharper picture than
            any ink will ever do, and it is gone at the brush of a sleeve. Old hands say that the
            trade is mostly a matter of lying carefully. A round letter must be taller than a flat
            one, or it will look shorter. A bar that crosses at the true middle seems to sag. Two
            strokes that meet must be thinned where they join, since the ink will thicken them
            again, and the smallest sizes must be drawn wide and coarse, so that they seem to be
            the same as the large ones, which they are not. An apprentice who measures everything
            will produce an alphabet that is perfectly correct and that nobody can bear to read.
            So the master takes away his ruler in the second year and sends him across the room to
            look at the proof from there. When the work is right, he says, you will not see it at
            all. You will find that you have read the line, and are wondering what comes next, and
            that is all the thanks that you will get. Then he drops the finished punch into a
            drawer with two hundred others, picks up a fresh bar, and starts on the comma, which
            he has always found to be the hardest of them all.
        - text: >
            The survey party reached the ridge in the last week of August, with two mules and an
            instrument that weighed as much as a child and was given far more attention. Their
            task was to look at a pile of stones on another ridge, forty miles away, and to say
            exactly in what direction it lay. For eleven days the haze did not lift. They mended
            boots, argued about soup, and named the marmots. On the twelfth morning the far summit
            stood up as clear as a tooth, and they read the angle sixty times, turning the circle
            a little between readings so that no flaw in the brass could be counted twice. None of
            the sixty agreed. The youngest of them was close to tears, but the chief was pleased,
            and explained that sixty equal numbers would only have proved that somebody had been
            copying. The truth was in the crowd of them, as the nest is somewhere under the rooks.
            That winter, in an office with a bad stove, their angle was added to two others, taken
            by people whom they had never met, and the three together fell short of what geometry
            required by less than the width of a coin seen from a mile off. The clerk shared the
            error out among them, ruled a line, and began on the next triangle. In this way, one
            wet summer after another, the country was found to be a little smaller than its kings
            had always supposed, and a good deal more exactly placed. The piles of stones were left
            where they stood. Walkers shelter behind them to eat their sandwiches, and often add
            one more to the top, for luck, a little to one side.
        - color: *red
          text: >
            My grandmother kept bees at the bottom of an orchard, and she held that they should be
            told the news. Births, weddings and the price of sugar were all announced in a low
            voice at the door of each hive. I asked her once whether they understood, and she said
            that understanding was not the point; it made her go down there every day, and stand
            still, and a person who stands still beside a hive will notice things. She noticed
            when the foragers came home yellow and when they came home grey. She heard the note
            rise before a swarm, a full day ahead, and would be waiting under the pear tree with a
            basket while the neighbours were still looking for a ladder. In winter she laid her
            ear against the boards and knocked once. A short answer meant that all was well, and a
            long, ragged one meant hunger. She never opened a hive without a question in mind, and
            she closed it as soon as she had the answer, because every look costs them warmth. The
            comb itself she regarded without wonder. People praise them for the six sides, she
            said, but they only build round cells very close together, and the wax does the rest.
            What she admired was the way they used an old cell again: cleaned, polished and filled
            with something else, by a worker who had no idea what it had held before. When she
            died it fell to me to go down and tell them. I stood there for a long time.
        - text: >
            There is a library in the north that has room for exactly ten thousand books, the
            founder having left money for the walls and none for an extension. Whenever a new book
            comes in, an old one has to go, and each librarian has had her own way of choosing.
            The first sent away whatever had been there longest, and so lost the dictionary. The
            second sent away whatever had waited longest for a reader, which worked well until a
            retired judge set out to read the whole collection in order and made every volume look
            equally loved. The third kept a tally inside each cover and spared the books with the
            most marks, so that for thirty years the best shelf belonged to a manual on a kind of
            stove that nobody owned any more. The fourth, a practical woman, emptied the building
            every spring and bought back what people complained about. The present librarian keeps
            the tally, but each new year she goes round with an eraser and rubs out half of the
            marks. Fame should have to be kept up, she says, like a roof. She also keeps a drawer
            of cards for the books that have left, so that one which is asked for again does not
            come back as a stranger. She admits that a perfect method exists: one need only send
            away the book that will not be wanted for the longest time. She has written this out
            and framed it, and it hangs over her desk, beside the forecast of the weather.
        - color: *red
          text: >
            The night ferry takes four hours, and for three of them there is nothing to see, so
            the mate teaches the lights to anyone who will come up and listen. Each has a manner
            of its own. One gives two flashes and then thinks for a while. One burns steadily and
            blinks, which is a different thing from flashing, and he is severe with those who mix
            them up. One shows white if you are where you ought to be, red if you have strayed to
            the left and green if to the right, so that it seems to have an opinion of you. None
            of them says where the ship is. A single light only gives a line, and you might be
            anywhere along it, in deep water or in somebody's garden. Two lights give a crossing,
            and a beginner marks it with a neat dot and feels safe. The mate always takes a third.
            The three lines never meet; they leave a small triangle, and its size tells him how
            far to trust himself that night. He says that he has known good sailors who were often
            wrong, but none who did not know roughly how wrong they were. Toward morning the lamps
            grow pale and the land comes up behind them, low and ordinary, with sheds on it. The
            passengers gather their bags and say that it was an easy crossing, and that they
            suppose the boat more or less steers itself these days. More or less, says the mate,
            and rubs out the night's triangles, so that the chart will be clean for the way back.
        - text: >
            A weaver who finds a fault in the cloth does not begin by blaming the thread. She
            first asks whether it runs along the piece or across it. If along, then one end of the
            warp has been drawn through the wrong eye, and has been wrong since the first day, and
            will go on being wrong with perfect loyalty until she cuts it. If across, then her
            foot slipped once, on some afternoon when there was a knock at the door. If it comes
            back at even intervals she looks for something that turns, and measures round it. Only
            when it follows no rule at all does she go and have a word with the spinner. Above the
            loom hangs a strip of every pattern that the shop has sold, each with its date, and
            new work is laid against the old strip at the north window, never by lamplight. The
            eye forgives a slow change, she says. Match today to yesterday, and yesterday to the
            day before, and in ten years your blue will be green without anyone having made a
            mistake. Customers sometimes ask her to replace a sample that has grown shabby. She
            will do it, but only with both pieces on the table and a second person looking, and
            she writes the reason on the label. Her mother once knew a shop where they changed the
            sample whenever the cloth failed to match it. It was a very peaceful place to work,
            and they never had a faulty piece, right up to the week when it closed.
        - color: *red
          text: >
            The snail builds only at the door. It never goes back to improve a room that it has
            left, and it has no plan of the whole, yet the whole comes out so regular that people
            have written books about it. Its one rule is to add a little more on the outside than
            on the inside, and to keep doing so. Lean years are there in the shell as close, dark
            ridges, and the place where a thrush once tried its luck is there as a seam, after
            which the stripes go on as if nothing had been said. A rope coiled on a deck follows
            another rule, each turn lying the same distance from the last, and so does the groove
            of a record, and so does this line. If you have followed it from the rim you have by
            now turned the page, or your head, some thirty times, and have come a long way in
            order to arrive a few inches from where you set out. The turns are getting shorter.
            There was room out there for mills and mountains, and here there is hardly room for a
            sentence to straighten its back. The letters lean together at the foot and spread at
            the top, like people round a well. Each of them has been told only where to stand and
            which way to face, and none knows that it is part of a curve, any more than the snail
            does. That seems to be how most large things get made. Somebody attends to the next
            small piece, and sets it down with care beside the last, and goes on until the middle.
  - repeat: 3
    camera: {eye: [0, -4, 20], target: [0, -0.25, 0]}
    draw: [{keep: spiral}]
    counters: {glyphs: {min: 9000}, draws: 1, misses: 0, upload_bytes: 0}
