// Core/Scene.cs, on Unity's objects.

using System.Collections.Generic;
using System.Linq;
using Rigsmith.Core;
using UnityEngine;

namespace Rigsmith
{
    sealed class UnityNode : ISceneNode
    {
        public readonly Transform Transform;

        public UnityNode(Transform transform)
        {
            Transform = transform;
            if (transform.TryGetComponent(out Renderer renderer)) Mesh = new UnityMesh(renderer);
        }

        public string Name => Transform.name;
        public bool Exists => Transform != null;
        public ISceneMesh Mesh { get; }

        /// <summary>A rider is a character of its own, whose bones may have its mount's names.</summary>
        public IEnumerable<ISceneNode> Children => Enumerable.Range(0, Transform.childCount).Select(Transform.GetChild)
            .Where(child => child.GetComponent<RigsmithCharacter>() == null).Select(child => new UnityNode(child));

        public Trs Local
        {
            get => new Trs(Transform.localPosition, Transform.localRotation, Transform.localScale);
            set
            {
                Transform.localPosition = value.Position;
                Transform.localRotation = value.Rotation;
                Transform.localScale = value.Scale;
            }
        }

        public Trs World
        {
            get => WorldOf(Transform);
            set
            {
                float above = Transform.parent == null ? 1 : Transform.parent.lossyScale.x;
                Transform.SetPositionAndRotation(value.Position, value.Rotation);
                if (above != 0) Transform.localScale = (Vector3)value.Scale / above;
            }
        }

        public static Trs WorldOf(Transform of) => new Trs(of.position, of.rotation, of.lossyScale);

        public override bool Equals(object other) => other is UnityNode node && node.Transform == Transform;

        public override int GetHashCode() => Transform.GetHashCode();
    }

    sealed class UnityMesh : ISceneMesh
    {
        readonly Renderer renderer;
        readonly SkinnedMeshRenderer skin;
        readonly Mesh mesh;

        public UnityMesh(Renderer renderer)
        {
            this.renderer = renderer;
            skin = renderer as SkinnedMeshRenderer;
            mesh = skin == null ? null : skin.sharedMesh;
            Shapes = Enumerable.Range(0, mesh == null ? 0 : mesh.blendShapeCount).Select(ShapeAt).ToArray();
        }

        /// <summary>A mesh that the game has swapped in may have other shapes.</summary>
        public bool Exists => renderer != null && (Shapes.Count == 0 || skin.sharedMesh == mesh);
        public IReadOnlyList<SceneShape> Shapes { get; }

        SceneShape ShapeAt(int shape) => new SceneShape
        {
            Name = mesh.GetBlendShapeName(shape),
            FullWeight = mesh.GetBlendShapeFrameWeight(shape, mesh.GetBlendShapeFrameCount(shape) - 1),
        };

        public float Weight(int shape) => skin.GetBlendShapeWeight(shape);

        public void SetWeight(int shape, float weight) => skin.SetBlendShapeWeight(shape, weight);

        /// <summary>Not by <c>enabled</c>, which stays the game's and the Animator's.</summary>
        public void SetHidden(bool isHidden) => renderer.forceRenderingOff = isHidden;
    }

    sealed class UnityGround : IGround
    {
        /// <summary>
        /// Unity gives hits in no order, so there is room for a ragdoll's colliders besides the floor.
        /// </summary>
        static readonly RaycastHit[] Hits = new RaycastHit[32];

        /// <summary>The character's own colliders are on it or under it.</summary>
        public Transform Body;
        public int Layers;

        public GroundHit? Cast(Probe probe)
        {
            int count = Body.gameObject.scene.GetPhysicsScene().Raycast(
                probe.Origin, probe.Direction, Hits, probe.Length, Layers, QueryTriggerInteraction.Ignore);
            int nearest = -1;
            for (int index = 0; index < count; index++)
            {
                var met = Hits[index].collider;
                if (met is CharacterController || met.transform.IsChildOf(Body)) continue;
                if (nearest < 0 || Hits[index].distance < Hits[nearest].distance) nearest = index;
            }
            if (nearest < 0) return null;
            // A hit's transform is its rigid body's, if it has one, so a ship of many colliders is one floor.
            var hit = Hits[nearest];
            return new GroundHit
            {
                Point = hit.point, Normal = hit.normal, Floor = hit.transform, CanMove = hit.rigidbody != null,
            };
        }

        public Trs? PlaceOf(object floor) =>
            (Transform)floor == null ? (Trs?)null : UnityNode.WorldOf((Transform)floor);

        public void CatchUp() => Physics.SyncTransforms();
    }

    sealed class UnityLog : ILog
    {
        /// <summary>What a click on a message selects.</summary>
        public Object Context;

        public void Error(string message) => Debug.LogError($"Rigsmith: {message}", Context);

        public void Warning(string message) => Debug.LogWarning($"Rigsmith: {message}", Context);
    }
}
