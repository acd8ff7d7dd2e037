// All that the code in this folder asks of an engine. It names nothing of Unity's, so it runs and is tested under Mono.

using System.Collections.Generic;

namespace Rigsmith.Core
{
    /// <summary>An object in the scene.</summary>
    interface ISceneNode
    {
        string Name { get; }
        /// <summary>False once the game has destroyed it. Nothing else is asked of it then.</summary>
        bool Exists { get; }
        IEnumerable<ISceneNode> Children { get; }
        Trs Local { get; set; }
        Trs World { get; set; }
        /// <summary>Null if it draws nothing.</summary>
        ISceneMesh Mesh { get; }
    }

    interface ISceneMesh
    {
        bool Exists { get; }
        IReadOnlyList<SceneShape> Shapes { get; }
        /// <summary>From 0 to the shape's <see cref="SceneShape.FullWeight"/>.</summary>
        float Weight(int shape);
        void SetWeight(int shape, float weight);
        void SetHidden(bool isHidden);
    }

    struct SceneShape
    {
        public string Name;
        /// <summary>The engine's weight for glTF's 1. glTFast makes it 1, and UniVRM 100.</summary>
        public float FullWeight;
    }

    /// <summary>What the feet stand on.</summary>
    interface IGround
    {
        GroundHit? Cast(Probe probe);
        /// <summary>Where the floor of a hit is now, or null if it has been destroyed.</summary>
        Trs? PlaceOf(object floor);
        /// <summary>Makes rays meet floors where <see cref="PlaceOf"/> has them.</summary>
        void CatchUp();
    }

    struct GroundHit
    {
        public Float3 Point, Normal;
        /// <summary>The same object for every hit on one rigid thing.</summary>
        public object Floor;
        /// <summary>Whether the engine knows that the floor can move, though it may be still for now.</summary>
        public bool CanMove;
    }

    interface ILog
    {
        void Error(string message);
        void Warning(string message);
    }
}
