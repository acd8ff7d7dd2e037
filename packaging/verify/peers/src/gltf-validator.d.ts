// The package ships no types. This is the part that is used.
declare module "gltf-validator" {
  export interface Message {
    code: string;
    pointer?: string;
    /** 0 is an error. */
    severity: number;
  }

  export function validateBytes(
    data: Uint8Array,
    options: { maxIssues: number; externalResourceFunction: (uri: string) => Promise<Uint8Array> },
  ): Promise<{ issues: { messages: Message[] } }>;
}
