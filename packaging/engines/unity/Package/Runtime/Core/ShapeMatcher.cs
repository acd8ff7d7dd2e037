using System;
using System.Collections.Generic;
using System.Linq;

namespace Rigsmith.Core
{
    /// <summary>One blend shape in the scene, and the rig's shape that it shows.</summary>
    struct ShapeMatch
    {
        public ISceneMesh Mesh;
        public int InMesh, InRig;
    }

    /// <summary>
    /// Finds the rig's shapes in the scene. The rig knows each by its node's name and its own, and either may be empty
    /// or repeated. Importers then make up names, and glTFast may spread one node's mesh over objects under it.
    /// </summary>
    sealed class ShapeMatcher
    {
        /// <summary>The rig's shapes on the nodes of one name.</summary>
        sealed class Group
        {
            public string NodeName;
            public List<int> Shapes;
            /// <summary>How many of them have gone to meshes, which tells nodes of one name apart.</summary>
            public int Taken;
        }

        readonly KeyValuePair<string, string>[] names;
        readonly List<Group> groups;
        readonly List<ShapeMatch> matches = new List<ShapeMatch>();

        ShapeMatcher(KeyValuePair<string, string>[] names)
        {
            this.names = names;
            groups = Enumerable.Range(0, names.Length).GroupBy(shape => names[shape].Key)
                .Select(shapes => new Group { NodeName = shapes.Key, Shapes = shapes.ToList() }).ToList();
        }

        /// <summary>The names are <see cref="Solver.ShapeNames"/>.</summary>
        public static List<ShapeMatch> Match(KeyValuePair<string, string>[] names, SceneSkeleton skeleton)
        {
            var matcher = new ShapeMatcher(names);
            var nodes = skeleton.Nodes;
            var unmatched = Enumerable.Range(0, nodes.Count).Where(node => HasShapes(nodes[node])).ToList();
            var given = new Dictionary<int, List<int>>();
            // Strongest evidence first: the node's name, then its parent, then the shapes' names alone.
            var ways = new Func<int, List<int>>[]
            {
                node => matcher.Take(nodes[node].Mesh, group => group.NodeName == nodes[node].Name),
                node => matcher.Share(nodes[node].Mesh, given, skeleton.Bones[node].Parent),
                node => matcher.Take(nodes[node].Mesh, group => true),
            };
            foreach (var way in ways)
            {
                foreach (int node in unmatched.Except(given.Keys).ToList())
                {
                    var shapes = way(node);
                    if (shapes == null) continue;
                    given[node] = shapes;
                    matcher.Pair(nodes[node].Mesh, shapes);
                }
            }
            return matcher.matches;
        }

        static bool HasShapes(ISceneNode node) =>
            node.Exists && node.Mesh != null && node.Mesh.Exists && node.Mesh.Shapes.Count > 0;

        /// <summary>
        /// The next free shapes of a group: those that are the mesh's in order, or else the most by name.
        /// </summary>
        List<int> Take(ISceneMesh mesh, Func<Group, bool> isCandidate)
        {
            Func<Group, List<int>> free = group => group.Shapes.Skip(group.Taken).ToList();
            Func<Group, List<int>> next = group => free(group).Take(mesh.Shapes.Count).ToList();
            Func<Group, int> shared = group => free(group).Count(shape => PlaceByName(mesh, shape) >= 0);
            // Shapes with no names agree with any mesh, so they come last.
            var candidates = groups.Where(isCandidate).OrderByDescending(shared).ToList();
            var inOrder = candidates.Find(group => IsInOrder(mesh, next(group)));
            var chosen = inOrder ?? candidates.Find(group => shared(group) > 0);
            if (chosen == null) return null;
            var shapes = chosen == inOrder ? next(chosen) : free(chosen);
            chosen.Taken += shapes.Count;
            return shapes;
        }

        /// <summary>The parent's shapes, if the mesh is another part of the parent's.</summary>
        List<int> Share(ISceneMesh mesh, Dictionary<int, List<int>> given, int parent)
        {
            List<int> shapes;
            return given.TryGetValue(parent, out shapes) && IsInOrder(mesh, shapes) ? shapes : null;
        }

        void Pair(ISceneMesh mesh, List<int> shapes)
        {
            bool isInOrder = IsInOrder(mesh, shapes);
            for (int place = 0; place < shapes.Count; place++)
            {
                int inMesh = isInOrder ? place : PlaceByName(mesh, shapes[place]);
                if (inMesh >= 0) matches.Add(new ShapeMatch { Mesh = mesh, InMesh = inMesh, InRig = shapes[place] });
            }
        }

        /// <summary>An importer may put something before a name, as UniVRM does with a repeated one.</summary>
        bool IsInOrder(ISceneMesh mesh, List<int> shapes) =>
            shapes.Count == mesh.Shapes.Count && Enumerable.Range(0, shapes.Count).All(place =>
                mesh.Shapes[place].Name.EndsWith(names[shapes[place]].Value, StringComparison.Ordinal));

        /// <summary>-1 for none. Unity's FBX importer puts the deformer's name and a dot before a shape's.</summary>
        int PlaceByName(ISceneMesh mesh, int shape)
        {
            string wanted = names[shape].Value;
            for (int place = 0; place < mesh.Shapes.Count && wanted != ""; place++)
            {
                string name = mesh.Shapes[place].Name;
                if (name == wanted || name.EndsWith("." + wanted, StringComparison.Ordinal)) return place;
            }
            return -1;
        }
    }
}
