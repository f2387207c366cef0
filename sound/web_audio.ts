// The parts of the Web Audio API that Glowworm uses. A browser has them, and Deno gets them from a
// package. They are declared here, since a Deno program does not have the DOM's types.

/** Samples a second, of every sound and of every file that is written. */
export const SAMPLE_RATE = 48_000;

export interface SampleBuffer {
  readonly length: number;
  readonly numberOfChannels: number;
  getChannelData(channel: number): Float32Array;
  copyToChannel(samples: Float32Array, channel: number): void;
}

interface GraphNode {
  connect(next: GraphNode): unknown;
  disconnect(): void;
}

interface SourceNode extends GraphNode {
  buffer: SampleBuffer | null;
  loop: boolean;
  readonly playbackRate: { value: number };
  start(when: number, offset: number): void;
  stop(when: number): void;
}

interface VolumeNode extends GraphNode {
  readonly gain: {
    value: number;
    setTargetAtTime(value: number, when: number, timeConstant: number): void;
  };
}

export interface AudioOutput {
  readonly currentTime: number;
  readonly destination: GraphNode;
  createBuffer(channels: number, length: number, sampleRate: number): SampleBuffer;
  createBufferSource(): SourceNode;
  createGain(): VolumeNode;
  close(): Promise<void>;
}

export interface WebAudio {
  AudioContext: new (options?: { latencyHint: string }) => AudioOutput;
  OfflineAudioContext: new (channels: number, length: number, sampleRate: number) => {
    decodeAudioData(bytes: ArrayBuffer): Promise<SampleBuffer>;
  };
}
