import protobuf from 'protobufjs';

/** The fields of onnx.proto that an encoder needs, under their published numbers. */
const schema = protobuf
  .parse(`syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Value inputs = 11; repeated Value outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute { optional string name = 1; optional float f = 2; optional int64 i = 3; optional int32 type = 20; }
  message Tensor { repeated int64 shape = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }
`)
  .root.lookupType('Model');

export const ELEMENT = { float: 1, int8: 3, int32: 6 } as const;
const ATTRIBUTE = { float: 1, int: 2 } as const;
const FUSED_DOMAIN = 'com.microsoft';

type Attributes = Record<string, number>;

/** Builds an ONNX model. Every method returns the name of the value it adds. */
export class Graph {
  private readonly nodes: object[] = [];
  private readonly constants: object[] = [];
  private readonly inputs: object[] = [];

  input(name: string): string {
    this.inputs.push({ name, type: { tensor: { element: ELEMENT.int32 } } });
    return name;
  }

  constant(values: Float32Array | Int8Array | Int32Array, shape: number[] = [values.length]): string {
    const name = `c${this.constants.length}`;
    const type =
      values instanceof Float32Array ? ELEMENT.float : values instanceof Int8Array ? ELEMENT.int8 : ELEMENT.int32;
    this.constants.push({ name, shape, type, data: Buffer.from(values.buffer, values.byteOffset, values.byteLength) });
    return name;
  }

  /** Adds a standard operator. */
  op(operator: string, inputs: string[], attributes: Attributes = {}, domain = ''): string {
    const output = `v${this.nodes.length}`;
    this.nodes.push({
      operator,
      domain,
      inputs,
      outputs: [output],
      attributes: Object.entries(attributes).map(([name, value]) =>
        Number.isInteger(value) ? { name, type: ATTRIBUTE.int, i: value } : { name, type: ATTRIBUTE.float, f: value },
      ),
    });
    return output;
  }

  /** Adds one of ONNX Runtime's own operators, each of which does the work of several standard ones. */
  fused(operator: string, inputs: string[], attributes: Attributes = {}): string {
    return this.op(operator, inputs, attributes, FUSED_DOMAIN);
  }

  encode(output: string): Uint8Array {
    const { nodes, constants, inputs } = this;
    const outputs = [{ name: output, type: { tensor: { element: ELEMENT.float } } }];
    const opsets = [
      { domain: '', version: 17 },
      { domain: FUSED_DOMAIN, version: 1 },
    ];
    return schema
      .encode({ irVersion: 8, opsets, graph: { name: 'encoder', nodes, constants, inputs, outputs } })
      .finish();
  }
}
