// This module needs the DOM's types, so only a page's own script imports it.

import type { Area } from "../damage.ts";
import type { Surface } from "../surface.ts";
import {
  type Device,
  FILLED_QUAD,
  type Placing,
  QUAD,
  SPRITE_ROW,
  type Texture,
} from "./device.ts";
import { QUAD_SHADERS, TEXTURE_SHADERS } from "./shaders.ts";

type GL = WebGL2RenderingContext;

/** A linked pair of shaders. */
class Program {
  readonly #program: WebGLProgram;
  readonly #uniforms = new Map<string, WebGLUniformLocation | null>();
  readonly #attributes: WebGLVertexArrayObject;

  /** It is left in use, with the corners of a quad as its first attribute. */
  constructor(private readonly gl: GL, sources: [string, string]) {
    const program = this.#program = gl.createProgram();
    sources.forEach((source, n) => {
      const shader = gl.createShader(n === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      throw new Error(`the GPU refused a shader: ${gl.getProgramInfoLog(program)}`);
    }
    this.#attributes = gl.createVertexArray();
    this.use();
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  }

  use(): void {
    this.gl.useProgram(this.#program);
    this.gl.bindVertexArray(this.#attributes);
  }

  uniform(name: string): WebGLUniformLocation | null {
    const known = this.#uniforms;
    if (!known.has(name)) known.set(name, this.gl.getUniformLocation(this.#program, name));
    return known.get(name)!;
  }
}

/**
 * A device in core WebGL2, with no extension. Its frame is the context's canvas, which needs a
 * stencil buffer and `preserveDrawingBuffer`.
 */
export class WebGlDevice implements Device {
  readonly mostSpriteRows: number;
  readonly #textureProgram: Program;
  readonly #quadProgram: Program;
  readonly #quads: WebGLBuffer;
  readonly #framebuffer: WebGLFramebuffer;
  readonly #textures = new Set<Texture>();
  #sprites: WebGLTexture;
  /** The value of the shaders' `target`. */
  readonly #target = new Float32Array(3);
  /** Asking for errors waits for the GPU, so it is done only after asking for memory. */
  #allocated = false;
  /** The rows of an area that is being uploaded, end to end. */
  #packed = new Int32Array(0);

  constructor(readonly gl: GL) {
    this.mostSpriteRows = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), 16_384);
    this.#textureProgram = new Program(gl, TEXTURE_SHADERS);
    this.#quadProgram = new Program(gl, QUAD_SHADERS);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#quads = gl.createBuffer());
    gl.vertexAttribIPointer(1, 4, gl.INT, 4 * QUAD, 0);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, 4 * QUAD, 16);
    gl.vertexAttribIPointer(3, 1, gl.INT, 4 * QUAD, 20);
    for (const attribute of [1, 2, 3]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.disable(gl.DITHER);
    gl.enable(gl.STENCIL_TEST);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#framebuffer = gl.createFramebuffer();
    this.#sprites = this.#allocate(1, 1);
  }

  resize(width: number, height: number): void {
    const { gl } = this;
    for (const texture of this.#textures) this.free(texture);
    gl.canvas.width = this.#target[0] = width;
    gl.canvas.height = this.#target[1] = height;
    gl.viewport(0, 0, width, height);
    this.check();
    // A browser that cannot give this size gives a smaller one, and no error.
    if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
      throw new Error("the picture is too large for the GPU");
    }
  }

  newTexture(): Texture {
    const texture = this.#allocate(this.#target[0], this.#target[1]);
    this.#textures.add(texture);
    return texture;
  }

  free(texture: Texture): void {
    if (this.#textures.delete(texture)) this.gl.deleteTexture(texture);
  }

  upload(texture: Texture, { pixels, width }: Surface, area: Area): void {
    this.#upload(texture, pixels, width, area);
  }

  reserveSprites(rows: number): void {
    this.gl.deleteTexture(this.#sprites);
    this.#sprites = this.#allocate(SPRITE_ROW, rows);
  }

  uploadSprites(pixels: Int32Array, from: number, to: number): void {
    const area = { x: 0, y: from, width: SPRITE_ROW, height: to - from };
    this.#upload(this.#sprites, pixels, SPRITE_ROW, area);
  }

  begin(texture: Texture): void {
    this.#attach(texture);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
    this.#target[2] = 0;
  }

  beginFrame(areas: readonly Area[]): void {
    const { gl } = this;
    // A texture that is attached cannot be freed or read, so none stays attached.
    this.#attach(null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    this.#target[2] = 1;
    // Clear quads mark the areas in the stencil buffer. A texture has none, so it is not masked.
    const quads = areas.flatMap((
      { x, y, width, height },
    ) => [x, y, x + width, y + height, 0, FILLED_QUAD]);
    gl.clear(gl.STENCIL_BUFFER_BIT);
    gl.stencilFunc(gl.ALWAYS, 1, 1);
    this.draw(Int32Array.from(quads), areas.length);
    gl.stencilFunc(gl.EQUAL, 1, 1);
  }

  draw(quads: Int32Array, count: number): void {
    const { gl } = this;
    this.#use(this.#quadProgram, this.#sprites);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#quads);
    gl.bufferData(gl.ARRAY_BUFFER, quads, gl.STREAM_DRAW, 0, QUAD * count);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }

  drawTexture(texture: Texture, area: Area, adds: boolean, placing: Placing): void {
    const { gl } = this, program = this.#textureProgram;
    this.#use(program, texture);
    gl.uniform4f(program.uniform("area"), area.x, area.y, area.width, area.height);
    gl.uniform4f(program.uniform("turn"), placing.xx, placing.xy, placing.yx, placing.yy);
    gl.uniform4f(program.uniform("shift"), placing.x, placing.y, placing.left, placing.top);
    gl.uniform1f(program.uniform("covers"), adds ? 0 : 1);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  check(): void {
    const { gl } = this, error = this.#allocated ? gl.getError() : gl.NO_ERROR;
    this.#allocated = false;
    if (gl.isContextLost()) throw new Error("the GPU was lost");
    if (error !== gl.NO_ERROR) throw new Error(`the GPU gave error 0x${error.toString(16)}`);
  }

  #attach(texture: Texture | null): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  }

  #use(program: Program, source: WebGLTexture): void {
    program.use();
    this.gl.uniform3fv(program.uniform("target"), this.#target);
    this.gl.bindTexture(this.gl.TEXTURE_2D, source);
  }

  #allocate(width: number, height: number): WebGLTexture {
    const { gl } = this, texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    this.#allocated = true;
    return texture;
  }

  #upload(texture: WebGLTexture, pixels: Int32Array, stride: number, area: Area): void {
    const { gl } = this, { x, y, width, height } = area;
    const { buffer, byteOffset } = this.#pack(pixels, stride, area);
    const bytes = new Uint8Array(buffer, byteOffset, 4 * width * height);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }

  /** WebGL could pick the area out itself, but Firefox would then copy every row above it too. */
  #pack(pixels: Int32Array, stride: number, { x, y, width, height }: Area): Int32Array {
    if (width === stride) return pixels.subarray(y * stride);
    if (this.#packed.length < width * height) this.#packed = new Int32Array(width * height);
    for (let row = 0, from = y * stride + x; row < height; row++, from += stride) {
      this.#packed.set(pixels.subarray(from, from + width), row * width);
    }
    return this.#packed;
  }
}
