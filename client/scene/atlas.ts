import type Phaser from 'phaser';
import type { Pixels } from '../art/pixels.ts';

/** Small, because the browser copies a whole page each time a picture is added to it. */
const PAGE_SIZE = 256;

interface Page {
  texture: Phaser.Textures.Texture;
  context: CanvasRenderingContext2D;
  x: number;
  y: number;
  shelfHeight: number;
}

/** Paints each picture the first time it is shown and packs it into a shared texture, so start-up paints only what is seen. */
export class Atlas {
  private readonly frames = new Map<string, Phaser.Textures.Frame>();
  private page: Page;

  constructor(private readonly scene: Phaser.Scene) {
    this.page = this.addPage();
  }

  /** An empty image, placed by the middle of its bottom edge. */
  image(depth = 0): Phaser.GameObjects.Image {
    return this.scene.add.image(0, 0, '__DEFAULT').setDepth(depth);
  }

  show(image: Phaser.GameObjects.Image, key: string, draw: () => Pixels): Phaser.GameObjects.Image {
    const frame = this.frames.get(key) ?? this.pack(key, draw());
    if (image.frame === frame) return image;
    // A whole-number origin keeps pictures of odd width on the pixel grid.
    return image.setTexture(frame.texture.key, key).setDisplayOrigin(frame.width >> 1, frame.height);
  }

  private addPage(): Page {
    const key = `atlas ${this.frames.size}`;
    const texture = this.scene.textures.createCanvas(key, PAGE_SIZE, PAGE_SIZE);
    if (!texture) throw new Error(`The texture "${key}" exists already`);
    return { texture, context: texture.context, x: 0, y: 0, shelfHeight: 0 };
  }

  private pack(key: string, picture: Pixels): Phaser.Textures.Frame {
    const { width, height } = picture;
    if (this.page.x + width > PAGE_SIZE)
      Object.assign(this.page, { x: 0, y: this.page.y + this.page.shelfHeight, shelfHeight: 0 });
    if (this.page.y + height > PAGE_SIZE) this.page = this.addPage();
    const { texture, context, x, y } = this.page;
    context.putImageData(new ImageData(picture.toRgba(), width), x, y);
    texture.add(key, 0, x, y, width, height);
    this.frames.set(key, texture.get(key));
    this.page.x += width + 1;
    this.page.shelfHeight = Math.max(this.page.shelfHeight, height + 1);
    return texture.get(key);
  }
}
