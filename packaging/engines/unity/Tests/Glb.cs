using System;
using System.Collections.Generic;
using System.IO;
using System.Json;
using System.Linq;
using System.Text;

/// <summary>As much of a GLB as the tests need: its JSON, and the keys of its last animation.</summary>
sealed class Glb
{
    const int HeaderBytes = 12, ChunkHeaderBytes = 8;

    public sealed class Track
    {
        public int Node;
        public string Path;
        public float[] Times, Values;

        /// <summary>A bake has a key at each frame, or only at the ends of a track that does not change.</summary>
        public float[] At(int frame)
        {
            int width = Values.Length / Times.Length;
            return new ArraySegment<float>(Values, width * Math.Min(frame, Times.Length - 1), width).ToArray();
        }
    }

    public readonly JsonValue Json;
    readonly byte[] bytes;
    readonly int binaryStart;

    public Glb(string path)
    {
        bytes = File.ReadAllBytes(path);
        int length = BitConverter.ToInt32(bytes, HeaderBytes);
        Json = JsonValue.Parse(Encoding.UTF8.GetString(bytes, HeaderBytes + ChunkHeaderBytes, length));
        binaryStart = HeaderBytes + 2 * ChunkHeaderBytes + length;
    }

    public static JsonValue Get(JsonValue of, string key) => of != null && of.ContainsKey(key) ? of[key] : null;

    public static JsonValue[] List(JsonValue of, string key) =>
        ((JsonArray)Get(of, key))?.ToArray() ?? new JsonValue[0];

    public static float[] Numbers(JsonValue of, string key) =>
        Get(of, key) == null ? null : List(of, key).Select(number => (float)number).ToArray();

    public List<Track> LastAnimation()
    {
        var animation = List(Json, "animations").Last();
        return List(animation, "channels").Select(channel => new Track
        {
            Node = channel["target"]["node"],
            Path = channel["target"]["path"],
            Times = Floats(animation["samplers"][(int)channel["sampler"]]["input"]),
            Values = Floats(animation["samplers"][(int)channel["sampler"]]["output"]),
        }).ToList();
    }

    /// <summary>A bake gives each accessor a view of its own.</summary>
    float[] Floats(int accessor)
    {
        var view = Json["bufferViews"][(int)Json["accessors"][accessor]["bufferView"]];
        int start = binaryStart + (int)(Get(view, "byteOffset") ?? 0), length = view["byteLength"];
        var floats = new float[length / sizeof(float)];
        Buffer.BlockCopy(bytes, start, floats, 0, length);
        return floats;
    }
}
