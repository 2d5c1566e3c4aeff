// Dyes as in heads.ts.

/** Front views. The square on a robe's chest is the badge of rank. */
export const GARMENTS = {
  robe: `
    ..32pIIp22..
    .3333pp3322.
    .3335555322.
    .3335I15322.
    .3335555322.
    .2222222211.
    .GkkkyGkkkg.
    .3433333222.
    343332332222
    343332332222
    343332332222
    555555555555`,
  wrap: `
    ..35pIIp52..
    .3335pp5322.
    .3333553322.
    .3335533322.
    .3353333322.
    .5555555555.
    .3333553222.
    .3433535222.
    343335352222
    343335332222
    343332332222
    555555555555`,
  armour: `
    ..RRoRRRrr..
    .pSSRRrrSss.
    .SsSSyGSsSs.
    .sSsyIyGSsa.
    .SsSSGgSsSs.
    .sSsSsSsSsa.
    .GGGGyyGggg.
    .SsSSRRSsSs.
    SsSsSRrsSsSa
    sSsSsRrSsSsa
    GGGGGRrggggg
    333333222222`,
  apron: `
    ..3W9998W2..
    .33W3983W22.
    .33ttttttW2.
    .33ttttttW2.
    .33ttttttW2.
    .wwwwGgwwww.
    .3ttttttttW.
    .3ttWWWWttW.
    33ttWttWttW2
    33ttttttttW2
    332WWWWWWW22
    .222....222.`,
};

export const TORSO = {
  back: `
    ..33555522..
    .3333333322.
    .3433333322.
    .3433333322.
    .3333333322.
    .2222222211.
    .GkGkkkkGkg.
    .3433323222.
    343333232222
    343333232222
    343333232222
    555555555555`,
  side: `
    ...3333pI...
    ..433333p2..
    ..43333335..
    ..43333335..
    ..43333335..
    ..22222222..
    ..GkkkkkkG..
    ..43333322..
    .4333233322.
    .4333233322.
    43332333322.
    55555555555.`,
};

export const SLEEVE = {
  hanging: `
    ..43
    .432
    .432
    4332
    4332
    4331
    5555
    .98.`,
  raised: `
    .98..
    5555.
    4332.
    43332
    43332
    .3332
    ..221`,
  reaching: `
    .43....
    4332...
    4333359
    4333358
    433225.
    .2221..`,
  side: `
    .1431.
    143321
    143321
    143321
    143321
    155551
    ..98..`,
  folded: `
    ..43........22..
    .433........222.
    .43444598533322.
    4333333998332222
    4333333553322222
    .33332255222221.
    ..2221....1221..`,
};

/** What an official carries. The hand grips the third row from the bottom. */
export const HELD = {
  tablet: '.I. IIp IIp IIp IIp IIp IIp IIp IIp .Ip',
  abacus: 'WWWWWWW WyeyeyW WWWWWWW WRyRyRW WyRyRyW WWWWWWW',
  hammer: 'pSSSs pSSss sssaa ..t.. ..t.. ..t.. ..W.. ..W.. ..W..',
  fan: '.KIK. KIPIK IPRPI KIPIK .KKK. ..g.. ..g.. ..g.. ..R..',
  spear: `.I. .I. pIS pIS .S. RRR oRr R.r ${'.W. '.repeat(13)}`,
  sword: `.I. ${'IS. '.repeat(8)} yGg .r. .r. .G.`,
  seal: '.lJ.. .JJ.. lJJJj lJJJj RRRRr',
  book: 'bBBBB bBIIB bBIIB bBBBB bBBBB ppppp',
  brush: '.R. RRr RRr IIp .G. .W. .W. .W. .W. .W. .W.',
  scroll: '.W. IIp IIp RRr IIp IIp .W.',
};

export const OPEN_BOOK = [
  'IIIIp.IIIIp IsIspSIsIsp IsIspSIsIsp IIIspSIsIIp bbbbbbbbbbb',
  '.....II.... IIIIpIIpIIp IsIspIIpIsp IsIspSpsIsp bbbbbbbbbbb',
];
export const WRITING_BRUSH = 't t t W I k';
export const CANGUE = `
  .tttt......tttW.
  ttttttt..ttttttW
  tt98tttttttt98tW
  WWWWWWWWWWWWWWWw`;
