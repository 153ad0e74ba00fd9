// The game's pictures, as text: one letter for each pixel.
#pragma once

#include <cstdint>

namespace handheld::art {

struct Colour {
    char letter;
    int red, green, blue;  // 0 to 31
};

// clang-format off
/// The first is transparent.
constexpr Colour palette[16] = {
    {'.',  0,  0,  0}, {'k',  2,  2,  5}, {'w', 31, 31, 31}, {'s', 20, 21, 25},
    {'r', 29,  5,  6}, {'o', 31, 17,  4}, {'y', 31, 27,  8}, {'b', 20, 11,  5},
    {'n', 11,  6,  4}, {'g',  8, 26, 14}, {'d',  3, 15, 11}, {'c', 14, 25, 31},
    {'e',  3,  8, 18}, {'p', 20,  8, 25}, {'v', 10,  4, 15}, {'m', 31, 14, 26},
};

/// A square sprite's two poses, side by side with a space between.
struct Drawing {
    int size;
    const char* rows;
};

/// In the order of Actor.
constexpr Drawing actors[] = {
    {16,  // ship
     "....rrrb........ .....rrb........"
     "......rb........ ....rr.b........"
     "......wbw....... ......wbw......."
     ".....wwbww...... .....wwbww......"
     "....wwwbwww..... ....wwwbwww....."
     "....wwwbwwww.... ....wwwbwwww...."
     "...wwwwbwwwww... ...wwwwbwwwww..."
     "..wwwwsbwwwwww.. ..wwwwsbwwwwww.."
     ".sssssbbssssss.. .sssssbbssssss.."
     ".......b.......y .......b.......y"
     "ybbb...b.....bb. ybbb...b.....bb."
     "byyyyyyyyyyyyyb. byyyyyyyyyyyyyb."
     ".bbkbbkbbkbbbb.. .bbkbbkbbkbbbb.."
     ".bbbbbbbbbbbb... .bbbbbbbbbbbb..."
     "..nnnnnnnnnn.... ..nnnnnnnnnn...."
     "...c..c..c...... ..c..c..c......."},
    {8,  // ball
     "........ ........"
     "...ss... ...ss..."
     "..swws.. ..swws.."
     "cswwwws. cswwwws."
     "cswwwss. cswwwss."
     "..ssss.. ..ssss.."
     "...ss... ...ss..."
     "........ ........"},
    {8,  // rocket
     "........ ........"
     "........ ........"
     "..rr.... ..rr...."
     "oywwwwr. yowwwwrr"
     "yowwwwrr oywwwwr."
     "..rr.... ..rr...."
     "........ ........"
     "........ ........"},
    {16,  // gull
     "................ ................"
     "................ ................"
     "...........ss... ................"
     "..........sww... ................"
     ".........swww... ................"
     "........swww.... ................"
     "...www..wwww.... ...www.........."
     "..wkwwwwwww..... ..wkwwwwwww....."
     "oowwwwwwwwwwwsk. oowwwwwwwwwwwsk."
     "..wwwwwwwwwwss.. ..wwwwwwwwwwss.."
     "....swwwwss..... ....swwswww....."
     "......sss....... ......ssswww...."
     ".......o.o...... .........swww..."
     "................ ..........sww..."
     "................ ...........ss..."
     "................ ................"},
    {16,  // ray
     "................ ................"
     ".........gg..... ................"
     ".......gggd..... ................"
     "......gggd...... .......ggggg...."
     ".....ggggd...... .....ggggd......"
     "..g.ggcggd...... ..g.ggcggd......"
     "...gggggggd..... ...gggggggd....."
     "..gykgggcgggdd.d ..gykgggcgggd.d."
     "..gykgggcgggd.d. ..gykgggcgggdd.d"
     "...gggggggd..... ...gggggggd....."
     "..g.ggcggd...... ..g.ggcggd......"
     ".....ggggd...... .....ggggd......"
     "......gggd...... .......ggggg...."
     ".......gggd..... ................"
     ".........gg..... ................"
     "................ ................"},
    {16,  // balloon
     ".....rryyrr..... .....rryyrr....."
     "...rrryyyyrrr... ...rrryyyyrrr..."
     "..rwrryyyyrrrr.. ..rwrryyyyrrrr.."
     "..wrryyyyyyrrr.. ..wrryyyyyyrrr.."
     ".rwrryyyyyyrrrr. .rwrryyyyyyrrrr."
     ".rrrryyyyyyrrrr. .rrrryyyyyyrrrr."
     "..rrryyyyyyrrr.. ..rrryyyyyyrrr.."
     "..rrrryyyyrrrr.. ..rrrryyyyrrrr.."
     "...rrryyyyrrr... ...rrryyyyrrr..."
     "....rrryyrrr.... ....rrryyrrr...."
     ".....s.oo.s..... .....s.oy.s....."
     ".....s.yo.s..... .....s.oo.s....."
     "..sssbbbbbb..... ..sssbbbbbb....."
     "..sssbnbnbb..... ..sssbnbnbb....."
     ".....bbbbbb..... .....bbbbbb....."
     "......nnnn...... ......nnnn......"},
    {32,  // kraken
     "............pppppppp............ ............pppppppp............"
     "..........pppmmppmmppp.......... ..........pppmmppmmppp.........."
     ".........ppmmppppppmmpp......... .........ppmmppppppmmpp........."
     "........ppmmppppppppmmpp........ ........ppmmppppppppmmpp........"
     ".......ppmppppppppppppmpp....... .......ppmppppppppppppmpp......."
     ".......ppmppppvppvppppmpp....... .......ppmppppvppvppppmpp......."
     "......pppppppppppppppppppp...... ......pppppppppppppppppppp......"
     "......ppppvppppppppppvpppp...... ......ppppvppppppppppvpppp......"
     "......pppppppppppppppppppp...... ......pppppppppppppppppppp......"
     "......pppppppppppppppppppp...... ......pppppppppppppppppppp......"
     "......pvvvppppppppppppvvvp...... ......pvvvppppppppppppvvvp......"
     "......ppyyvvppppppppvvyypp...... ......ppyyvvppppppppvvyypp......"
     "......pyyykyvppppppvykyyyp...... ......pyyykyvppppppvykyyyp......"
     "......pyyykyyppppppyykyyyp...... ......pyyykyyppppppyykyyyp......"
     ".pp....pyyyyppppppppyyyyp....pp. .......pyyyyppppppppyyyyp......."
     "pmpp...vppppppppppppppppv...ppmp .......vppppppppppppppppv......."
     "pm.p....vppppvvvvvvppppv....p.mp ........vppppvvvvvvppppv........"
     "pm.....vpppppvwkkwvpppppv.....mp .......vpppppvkkkkvpppppv......."
     "ppm..vpppppppvkwwkvpppppppv..mpp ...pppppppppvvkwwkvvppppppppp..."
     ".ppppppppppppvvvvvvpppppppppppp. .ppppppppppppvvvvvvpppppppppppp."
     "..pppppvpppvppppppppvpppvppppp.. ppmm..pvpppvppppppppvpppvp..mmpp"
     "....v.vpppv.ppp..ppp.vpppv.v.... pm....vpppv.ppp..ppp.vpppv....mp"
     ".....vpppm..ppm..mpp..mpppv..... pm.p.vpppm..ppm..mpp..mpppv.p.mp"
     "....vppm....ppm..mpp....mppv.... .ppp.ppm....ppm..mpp....mpp.ppp."
     "...vppm....vppm..mppv....mppv... ....vppm....ppm..mpp....mppv...."
     "...ppm.....ppm....mpp.....mpp... ....ppm.....ppm..mpp.....mpp...."
     "...ppm.....ppm....mpp.....mpp... ....ppm....vppm..mppv....mpp...."
     "p..ppm.....ppm....mpp.....mpp..p ....ppm....ppm....mpp....mpp...."
     "pp.ppm..p..ppm....mpp..p..mpp.pp ....ppm.p..ppm....mpp..p.mpp...."
     ".pppm...pp.ppm....mpp.pp...mppp. .....pppp..ppm.pp.mpp..pppp....."
     "..pp.....pppm......mppp.....pp.. ......pp....pppppppp....pp......"
     "..........pp........pp.......... .............pp..pp............."},
    {8,  // ink
     "........ ........"
     "...mm... ..rrrr.."
     "..mmmm.. .rmwwmr."
     ".mmwwmm. .rwwwwr."
     ".mmwwmm. .rwwwwr."
     "..mmmm.. .rmwwmr."
     "...mm... ..rrrr.."
     "........ ........"},
    {8,  // coin
     "..yyyy.. ...yy..."
     ".ywwyyo. ..ywyo.."
     "ywyooyyo ..ywyo.."
     "ywyoyyyo ..ywyo.."
     "yyyoyyyo ..yyyo.."
     "yyyooyyo ..yyyo.."
     ".yyyyyo. ..yyyo.."
     "..oooo.. ...oo..."},
    {16,  // keg
     "................ ................"
     "................ ................"
     ".....bbbbbb..... .....bbbbbb....."
     "....bnnnnnnb.... ....bnnnnnnb...."
     "....ssssssss.... ....ssssssss...."
     "...bbbbbbbbbn... ...bbbbbbbbbn..."
     "...bbbyyybbbn... ...bbbwwwbbbn..."
     "...bbbybbybbn... ...bbbwbbwbbn..."
     "...bbbyyybbbn... ...bbbwwwbbbn..."
     "...bbbybbbbbn... ...bbbwbbbbbn..."
     "...bbbybbbbbn... ...bbbwbbbbbn..."
     "....ssssssss.... ....ssssssss...."
     "....bbbbbbbn.... ....bbbbbbbn...."
     ".....nnnnnn..... .....nnnnnn....."
     "................ ................"
     "................ ................"},
    {16,  // blast
     "................ ......r..r......"
     "................ ..r..roooor..r.."
     ".......oo....... .rooroo..ooroor."
     "...o..oooo..o... ..oyo......oyo.."
     "....ooyyyyoo.... ..ro........or.."
     "....oyywwyyo.... .ro....ss....or."
     "...oyywwwwyyo... roo...s..s...oor"
     "..ooywwwwwwyoo.. .o...s....s...o."
     "..ooywwwwwwyoo.. .o...s....s...o."
     "...oyywwwwyyo... roo...s..s...oor"
     "....oyywwyyo.... .ro....ss....or."
     "....ooyyyyoo.... ..ro........or.."
     "...o..oooo..o... ..oyo......oyo.."
     ".......oo....... .rooroo..ooroor."
     "................ ..r..roooor..r.."
     "................ ......r..r......"},
    {8,  // spark
     "........ ........"
     "........ ........"
     "...oo... ........"
     "..oyyo.. ...rr..."
     "..oyyo.. ...rr..."
     "...oo... ........"
     "........ ........"
     "........ ........"},
    {8,  // star
     "........ ........"
     "........ ........"
     "...s.... ........"
     "..sws... ...w...."
     "...s.... ........"
     "........ ........"
     "........ ........"
     "........ ........"},
};

constexpr int sea_width = 64, sea_height = 16;
constexpr char sea[] =
    "................................................................"
    ".........g.g...................................................."
    "........gdgdg..................................................."
    ".......g..n..g..................................v..............."
    "..........n....................................vvv.............."
    "..........n................................v..vvvvv............."
    ".......yyyyyyyy...........................vvvvvvvvvvv..........."
    "....oyyyyyyyyyyyyo......................vvvvvvvvvvvvvvv........."
    "eeccceeeeeeeeeeeeeccceeeeeeeeeeeeeeeeccceeeeeeeeeeeeeeecceeeeeee"
    "eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee"
    "eeeeeeeeecceeeeeeeeeeeeeeeeccceeeeeeeeeeeeeeecceeeeeeeeeeeeeeeee"
    "eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee"
    "eeeeeeeeeeeeeeeeeecceeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeecceeeee"
    "eeecceeeeeeeeeeecceecceeeeeeeeeeeeeeecceeeeeeeeeeeeeeeecceecceee"
    "ecceecceeeeeeeeeeeeeeeeeeeeeeeeeeeecceecceeeeeeeeeeeeeeeeeeeeeee"
    "eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee";

/// Letters of 5 by 5 pixels, in rows of 15. It has only those that the game shows.
constexpr int letter_size = 5, letters_in_row = 15;
constexpr char letters[] = "0123456789ACDEGIKLMNOPRSTUVWY*";
constexpr char font[] =
    ".www. ..w.. wwww. wwww. w..w. wwwww .www. wwwww .www. .www. .www. .wwww wwww. wwwww .wwww"
    "w..ww .ww.. ....w ....w w..w. w.... w.... ....w w...w w...w w...w w.... w...w w.... w...."
    "w.w.w ..w.. .www. ..ww. wwwww wwww. wwww. ...w. .www. .wwww wwwww w.... w...w wwww. w..ww"
    "ww..w ..w.. w.... ....w ...w. ....w w...w ..w.. w...w ....w w...w w.... w...w w.... w...w"
    ".www. .www. wwwww wwww. ...w. wwww. .www. ..w.. .www. .www. w...w .wwww wwww. wwwww .wwww"
    ".www. w...w w.... w...w w...w .www. wwww. wwww. .wwww wwwww w...w w...w w...w w...w rr.rr"
    "..w.. w..w. w.... ww.ww ww..w w...w w...w w...w w.... ..w.. w...w w...w w...w .w.w. rrrrr"
    "..w.. www.. w.... w.w.w w.w.w w...w wwww. wwww. .www. ..w.. w...w w...w w.w.w ..w.. rrrrr"
    "..w.. w..w. w.... w...w w..ww w...w w.... w..w. ....w ..w.. w...w .w.w. ww.ww ..w.. .rrr."
    ".www. w...w wwwww w...w w...w .www. w.... w...w wwww. ..w.. .www. ..w.. w...w ..w.. ..r..";
// clang-format on

}  // namespace handheld::art
