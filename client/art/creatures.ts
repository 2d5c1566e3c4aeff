import { cycle } from './chance.ts';
import type { Ink } from './palette.ts';
import { Pixels } from './pixels.ts';

const CAT = {
  walk: [
    'o........o..o o........oooo .o.......okok .oogogogooIIo ..oooooooII.. ..oIIIIooo... .o.o....o.o.. .I.I....I.I..',
    '.o.......o..o o........oooo o........okok .oogogogooIIo ..oooooooII.. ..oIIIIooo... ..oo.....oo.. ..II.....II..',
  ],
  sit: [
    '.....o...o .....ooooo .....okoko .....oIPIo o...gooII. o..oooIII. .o.gooIIo. ..oooooIoI',
    '.....o...o .....ooooo .....okoko .....oIPIo ....gooII. ...oooIII. ...gooIIo. oooooooIoI',
  ],
  sleep: [
    '........... ..ogogo.o.o .oooooooooo oooooooowow ooooooooIII .ggoooIooo.',
    '..ogogo.... .oooooo.o.o ooooooooooo oooooooowow ooooooooIII .ggoooIooo.',
  ],
};

export type CatPose = keyof typeof CAT;

export const cat = (pose: CatPose, frame: number): Pixels => Pixels.of(cycle(CAT[pose], frame)).outlined();

/** Swims to the right. */
export const koi = (patches: readonly [Ink, Ink], frame: number): Pixels =>
  new Pixels(10, 6)
    .light(2, 4, 7, 2, -4)
    .grid(0, 0, cycle(['1...221.. .11122111 ....112..', '....221.. .11122111 1...112..'], frame), patches);

export const petal = (frame: number): Pixels => Pixels.of(cycle(['KK', 'K. .P', 'K P', '.K P.'], frame));

export const puff = (size: number): Pixels => new Pixels(size, size).oval(0, 0, size, size, 'I');

/** Flies to the right. */
export const dove = (frame: number): Pixels =>
  Pixels.of(
    cycle(
      [
        '..II...... ..III..... ...IIp.Ik. IIIIIIIIIo .ppIIIIp.. ....R..... ..........',
        '.......... .......... .......Ik. IIIIIIIIIo .ppIIIpp.. ..IIIp.... ..IIp.....',
      ],
      frame,
    ),
  ).outlined();

export const firefly = (): Pixels => new Pixels(3, 3).grid(0, 0, '.l. lyl .l.');
