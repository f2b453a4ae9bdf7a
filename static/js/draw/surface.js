// A canvas that stays sharp at any size and pixel density, and paints at most once a frame.

/**
 * Paints the whole canvas, in device pixels.
 *
 * @typedef {(context: CanvasRenderingContext2D) => void} Painter
 */

export class Surface {
  #context;
  /** @type {Painter | null} */
  #painter = null;
  #frameRequested = false;
  #sizes = new ResizeObserver(() => this.#resize());
  #closed = new AbortController();

  /** @param {HTMLCanvasElement} canvas Its size on the page must come from CSS. */
  constructor(canvas) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.#context = context;
    this.#sizes.observe(canvas);
    this.#followDensity();
  }

  /** @param {Painter} painter Used for the next frame, and again whenever the size changes. */
  draw(painter) {
    this.#painter = painter;
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => {
      this.#frameRequested = false;
      this.#paint();
    });
  }

  close() {
    this.#sizes.disconnect();
    this.#closed.abort();
  }

  /** Moving the window to another monitor changes the density but not the size in CSS pixels. */
  #followDensity() {
    const onChange = () => {
      this.#resize();
      this.#followDensity();
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", onChange, { once: true, signal: this.#closed.signal });
  }

  #resize() {
    const { canvas } = this.#context;
    const { width, height } = canvas.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    this.#paint();
  }

  #paint() {
    const { width, height } = this.#context.canvas;
    this.#context.clearRect(0, 0, width, height);
    this.#painter?.(this.#context);
  }
}
