import type Phaser from 'phaser';
import { toCanvas } from '../art/canvas.ts';
import { paintGround } from '../art/ground.ts';
import { OUTSKIRTS, woods } from '../art/outskirts.ts';
import { inPavilion, PAVILION, PLACEMENTS, type Placement } from '../art/plan.ts';
import { PROPS, type PropName, stillOf } from '../art/props/index.ts';
import { jailLight } from '../art/props/jail.ts';
import { bookcases, booksFor } from '../art/props/library.ts';
import type { Actor } from './actor.ts';
import type { Atlas } from './atlas.ts';
import { DEPTH } from './depths.ts';
import { CELLS, THRONE } from './spots.ts';

const DOOR_TRAVEL = 19;
/** Pixels a millisecond. */
const DOOR_SPEED = 0.1;

interface Piece extends Placement {
  image: Phaser.GameObjects.Image;
}

/** The buildings and all that stands in them. */
export class Scenery {
  private readonly pieces: Piece[];
  private readonly woods: Phaser.GameObjects.TileSprite;
  private readonly jailLight: Phaser.GameObjects.Image;
  private doorOpenBy = DOOR_TRAVEL;

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly atlas: Atlas,
  ) {
    scene.textures.addCanvas('woods', toCanvas(woods()));
    scene.textures.addCanvas('ground', toCanvas(paintGround()));
    this.woods = scene.add.tileSprite(0, 0, 1, 1, 'woods').setOrigin(0).setDepth(DEPTH.woods);
    scene.add.image(-OUTSKIRTS, -OUTSKIRTS, 'ground').setOrigin(0).setDepth(DEPTH.ground);
    const cell = inPavilion('jail', PAVILION.width / 2, PAVILION.floorBottom);
    this.jailLight = atlas.show(atlas.image(DEPTH.floor - 0.5), 'jail light', jailLight).setPosition(cell.x, cell.y);
    this.pieces = PLACEMENTS.map((placement) => {
      const { name, x, y, flipped } = placement;
      const draw = () => (flipped ? stillOf(name).flipped() : stillOf(name));
      return {
        ...placement,
        image: atlas.show(atlas.image(depthOf(placement)), `${name} ${flipped}`, draw).setPosition(x, y),
      };
    });
  }

  private piece(name: PropName): Piece {
    return this.pieces.find((piece) => piece.name === name) as Piece;
  }

  shelve(memories: number): void {
    const books = booksFor(memories);
    this.atlas.show(this.piece('bookcases').image, `bookcases ${books}`, () => bookcases(books));
  }

  update(time: number): void {
    for (const { name, image, x } of this.pieces) {
      const { loop, draw } = PROPS[name];
      if (!loop) continue;
      const frame = Math.floor(time / loop[1] + x) % loop[0];
      this.atlas.show(image, `${name} ${frame}`, () => draw(frame));
    }
    const { scrollX, scrollY, width, height } = this.scene.cameras.main;
    this.woods.setVisible(Math.min(scrollX, scrollY) < -OUTSKIRTS);
    if (this.woods.width !== width || this.woods.height !== height) this.woods.setSize(width, height);
    this.woods.setPosition(scrollX, scrollY).setTilePosition(scrollX, scrollY);
  }

  /** The jail is lit and its door shut on whoever is inside, and slides open for anyone who comes or goes.  */
  keepJail(actors: readonly Actor[], elapsed: number): void {
    const door = this.piece('jailDoor');
    const held = actors.some((actor) => CELLS.includes(actor.spot) && !actor.travelling);
    const passing = actors.some(
      ({ travelling, walker }) => travelling && walker.x > door.x - 30 && walker.y > door.y - 40,
    );
    this.jailLight.setVisible(actors.some((actor) => CELLS.includes(actor.spot)));
    const gap = (held && !passing ? 0 : DOOR_TRAVEL) - this.doorOpenBy;
    this.doorOpenBy += elapsed ? Math.sign(gap) * Math.min(Math.abs(gap), elapsed * DOOR_SPEED) : gap;
    door.image.setX(door.x + Math.round(this.doorOpenBy));
  }
}

function depthOf({ name, y }: Placement): number {
  if (name === 'straw') return DEPTH.floor;
  if (name === 'throne') return THRONE.y - 1;
  if (name === 'jailDoor') return y + 0.5;
  // Lanterns hang from the eaves, in front of the wall below them.
  return name === 'lantern' ? y + 20 : y;
}
