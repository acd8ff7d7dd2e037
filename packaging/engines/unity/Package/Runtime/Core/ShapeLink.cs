using System.Collections.Generic;
using System.Linq;

namespace Rigsmith.Core
{
    /// <summary>
    /// Moves blend shape weights between the scene and the runtime, by the rules of <see cref="BoneLink"/>.
    /// </summary>
    sealed class ShapeLink
    {
        sealed class Shape
        {
            public ShapeMatch Match;
            public float FullWeight;
            /// <summary>In the engine's scale.</summary>
            public float Animated, Shown;
            /// <summary>Until the rig first changes it, it is the game's alone.</summary>
            public bool IsRigs;
        }

        readonly Shape[] shapes;
        readonly float[] rest, solved;

        public ShapeLink(Solver solver, SceneSkeleton skeleton)
        {
            var names = solver.ShapeNames();
            var matches = ShapeMatcher.Match(names, skeleton);
            shapes = matches.Select(ShapeOf).ToArray();
            Lacking = Enumerable.Range(0, names.Length).Except(matches.Select(match => match.InRig))
                .Select(shape => $"{names[shape].Key}/{names[shape].Value}").ToList();
            rest = new float[names.Length];
            solved = new float[names.Length];
            using (var atRest = solver.Instance()) atRest.ShapeWeights(rest);
            Animated = rest.ToArray();
        }

        /// <summary>The rig's shapes that no mesh in the scene has.</summary>
        public List<string> Lacking { get; }

        /// <summary>The weights that the scene would have without the rig, in the rig's order and scale.</summary>
        public float[] Animated { get; }

        static Shape ShapeOf(ShapeMatch match)
        {
            float weight = match.Mesh.Weight(match.InMesh), full = match.Mesh.Shapes[match.InMesh].FullWeight;
            return new Shape { Match = match, FullWeight = full > 0 ? full : 1, Animated = weight, Shown = weight };
        }

        public void Read()
        {
            // Backwards, so that of a mesh in several parts the node's own has the last word.
            for (int index = shapes.Length - 1; index >= 0; index--)
            {
                var shape = shapes[index];
                if (!shape.Match.Mesh.Exists) continue;
                float found = shape.Match.Mesh.Weight(shape.Match.InMesh);
                if (found != shape.Shown) shape.Animated = shape.Shown = found;
                Animated[shape.Match.InRig] = shape.Animated / shape.FullWeight;
            }
        }

        public void Write(Instance instance, AnimationSource source)
        {
            instance.ShapeWeights(solved);
            var unmoved = source == AnimationSource.Animator ? Animated : rest;
            foreach (var shape in shapes)
            {
                float weight = solved[shape.Match.InRig];
                shape.IsRigs |= weight != unmoved[shape.Match.InRig];
                if (shape.IsRigs) Show(shape, weight * shape.FullWeight);
            }
        }

        /// <summary>Puts the plain animation back.</summary>
        public void Withdraw()
        {
            Read();
            foreach (var shape in shapes) Show(shape, shape.Animated);
        }

        static void Show(Shape shape, float weight)
        {
            if (weight == shape.Shown || !shape.Match.Mesh.Exists) return;
            shape.Match.Mesh.SetWeight(shape.Match.InMesh, weight);
            shape.Shown = shape.Match.Mesh.Weight(shape.Match.InMesh);
        }
    }
}
