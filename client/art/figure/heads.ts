// Dyes in these grids: 1-4 robe, 5 trim, 6 hair, 7-9 skin from dark to light. Side views face right.

export const HEAD = {
  front: `
    ..66666666..
    .6666666666.
    666666666666
    666888888666
    689999999986
    699999999986
    899999999988
    899999999988
    .9999779988.
    ..88999888..`,
  side: `
    ..66666666..
    .6666666666.
    666666666666
    666666888886
    666668999999
    666999999999
    666989999999
    .66899999999
    ..689999997.
    ....888888..`,
  back: `
    ..66666666..
    .6666666666.
    666666666666
    666666666666
    666666666666
    666666666666
    866666666668
    866666666668
    .8666666668.
    ..88999888..`,
};

/** What sets a face apart, drawn from the brow down. */
export const FEATURES = {
  blush: `
    ............
    ............
    ............
    .PP......PP.`,
  longBeard: `
    .III....III.
    ............
    ............
    ....IIII....
    ..IIIuuIIp..
    ..IIIIIIpp..
    ...IIIIpp...
    ....IIpp....
    .....Ip.....`,
  fullBeard: `
    ............
    ............
    ............
    6..........6
    .6666776666.
    ..66666666..
    ....6666....`,
  moustache: `
    ............
    ............
    ............
    .PP......PP.
    ...WW..WW...
    ..W......W..`,
  goatee: `
    ............
    ............
    ............
    ............
    ............
    ....6666....
    .....66.....
    ......6.....`,
  spectacles: `
    ..ggg..ggg..
    .gI.IggI.Ig.
    .gc.cg.c.cg.
    ..ggg..ggg..
    ............
    .....II.....
    .....Ip.....`,
};

export interface Hat {
  /** Its last row lies on the brow, unless `drop` lowers it. */
  crown: string;
  drop?: number;
  /** The left one, mirrored for the right; seen from the side, it trails behind. */
  wing?: string;
}

const GAUZE_CAP = `
  ...asaaak...
  ..asaaaaak..
  ..asaaaaak..
  ..kkkkkkkk..
  .asaaaaaaak.
  asaaa55aaaak
  aaaaa55aaakk`;

export const HATS = {
  beaded: {
    crown: `
      .aaaaaaaaaaaaaaaa.
      GyyyyyyyyyyyyyyGGg
      R.l..aaGGGGak..l.R
      y.y..aaGRRGak..y.y
      l.R.aaaaGGaaak.R.l
      y.yyGGGGGGGGGggy.y
      R..aaaaaaaaaakk..R`,
  },
  longWings: { crown: GAUZE_CAP, wing: 'saaaaaa .......' },
  roundWings: { crown: GAUZE_CAP, wing: '.yG.. yddGa GddG. .Gg..' },
  raisedWings: {
    crown: `
      ...ssssaa...
      ...saaaak...
      ...kkkkkk...
      .sssaaaaaak.
      .saaIaaIaak.
      saaaaIIaaaak
      555555555555`,
    wing: 'Ss.... saa... .saa.. ...saa ...... ...... ......',
  },
  softWings: {
    crown: `
      ....4332....
      ...433322...
      ...111111...
      ..43333322..
      .4333pp3322.
      43333pp33222
      222222222211`,
    wing: '...32 .432. 432.. 32...',
  },
  helmet: {
    crown: `
      .......oRR......
      ......oRRRr.....
      ......oRrRRr....
      .......yg..r....
      .....ppSSSs.....
      ....pIpSSSss....
      .y.ppSSyGSSss.G.
      .yGpSSSGgSSssGg.
      ..yGGGGGGGGGgg..
      .pSs........Sss.
      .pS..........ss.
      .RR..........rr.
      RRr..........rrr`,
    drop: 4,
  },
  straw: {
    crown: `
      .........yG.........
      .......yyyGGg.......
      .....yyyGyGgGgg.....
      ...yyyGyyGGGgGggg...
      .yyyGyyyGGGGGgGGggg.
      tGGGGGGGGGgggggggggW`,
  },
  buns: {
    crown: `
      ..aa6........aa6..
      .a6666......a6666.
      .66666.yRRG.66666.
      .P6666aGyGG66666P.
      PyP.6aa6666666.PyP
      .P.6a6666666666.P.
      .G.666666.66666.G.
      .y.666......666.y.
      .R.6..........6.R.
      ...6..........6...
      ...6..........6...`,
    drop: 5,
  },
  scholar: {
    crown: `
      .cBBBBBBBBb.
      .cBBbBBbBBb.
      ..cBbBBbBb..
      ..cBbBBbBb..
      ..cBbBBbBb..
      .cBBbllbBBb.
      bbbbbllbbbbn`,
  },
  horned: {
    crown: `
      .....y......
      .....yG.....
      .....yG.....
      ....ayGk....
      ...asaaak...
      ...aGaaGk...
      ..asGaaGak..
      .asaGaaGaak.
      yGGGGRRGGGgg`,
  },
  topknot: {
    crown: `
      .....66.....
      ....6a66....
      ..yG5555Gg..
      ............
      ............
      ............`,
  },
  kerchief: {
    crown: `
      ....432.....
      ....3321....
      ..44333322..
      .4333333222.
      555555555555`,
  },
  skullcap: {
    crown: `
      .....oR.....
      ...saaaak...
      .ssaaaaaaak.
      555555555555`,
  },
} satisfies Record<string, Hat>;
