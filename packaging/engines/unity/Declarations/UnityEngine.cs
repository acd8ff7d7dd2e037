// Our own declarations of what the package and its guide use of UnityEngine, to compile against. Nothing here runs, and
// compiling against them shows only that the package agrees with our reading of Unity's reference.

using System;

// Nothing assigns the fields.
#pragma warning disable 649

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => throw null;

        public static Vector3 zero => throw null;
        public static Vector3 up => throw null;
        public float magnitude => throw null;
        public Vector3 normalized => throw null;

        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) => throw null;
        public static Vector3 operator +(Vector3 a, Vector3 b) => throw null;
        public static Vector3 operator -(Vector3 a, Vector3 b) => throw null;
        public static Vector3 operator *(Vector3 a, float d) => throw null;
        public static Vector3 operator /(Vector3 a, float d) => throw null;
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => throw null;

        public static Quaternion LookRotation(Vector3 forward) => throw null;
        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) => throw null;
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => throw null;
    }

    public struct LayerMask
    {
        public static implicit operator int(LayerMask mask) => throw null;
        public static implicit operator LayerMask(int intVal) => throw null;
    }

    public class Object
    {
        public string name { get; set; }

        public static void Destroy(Object obj) => throw null;
        public static T Instantiate<T>(T original, Transform parent, bool worldPositionStays) where T : Object =>
            throw null;
        public static bool operator ==(Object x, Object y) => throw null;
        public static bool operator !=(Object x, Object y) => throw null;
        public static implicit operator bool(Object exists) => throw null;
        public override bool Equals(object other) => throw null;
        public override int GetHashCode() => throw null;
    }

    public sealed class GameObject : Object
    {
        public GameObject(string name) => throw null;

        public Transform transform => throw null;
        public SceneManagement.Scene scene => throw null;
    }

    public class Component : Object
    {
        public Transform transform => throw null;
        public GameObject gameObject => throw null;
        // Members of these names hide Unity's, which is a warning.
        [Obsolete("", true)] public Component animation, audio, camera, collider, light, renderer, rigidbody;

        public T GetComponent<T>() => throw null;
        public bool TryGetComponent<T>(out T component) => throw null;
    }

    public class Behaviour : Component
    {
        public bool enabled { get; set; }
    }

    public class MonoBehaviour : Behaviour { }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => throw null;
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public Vector3 localScale { get; set; }
        public Transform parent { get; set; }
        public Vector3 lossyScale => throw null;
        public int childCount => throw null;

        public Transform GetChild(int index) => throw null;
        public bool IsChildOf(Transform parent) => throw null;
        public void SetParent(Transform parent, bool worldPositionStays) => throw null;
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => throw null;
    }

    public sealed class Mesh : Object
    {
        public int blendShapeCount => throw null;

        public string GetBlendShapeName(int shapeIndex) => throw null;
        public int GetBlendShapeFrameCount(int shapeIndex) => throw null;
        public float GetBlendShapeFrameWeight(int shapeIndex, int frameIndex) => throw null;
    }

    public class Renderer : Component
    {
        public bool forceRenderingOff { get; set; }
    }

    public class SkinnedMeshRenderer : Renderer
    {
        public Mesh sharedMesh { get; set; }

        public float GetBlendShapeWeight(int index) => throw null;
        public void SetBlendShapeWeight(int index, float value) => throw null;
    }

    public class Collider : Component
    {
        public bool enabled { get; set; }
    }

    public class CapsuleCollider : Collider { }

    public class Rigidbody : Component { }

    public enum CollisionFlags { None }

    public class CharacterController : Collider
    {
        public CollisionFlags Move(Vector3 motion) => throw null;
        public bool SimpleMove(Vector3 speed) => throw null;
    }

    public struct RaycastHit
    {
        public Vector3 point => throw null;
        public Vector3 normal => throw null;
        public float distance => throw null;
        public Collider collider => throw null;
        public Rigidbody rigidbody => throw null;
        public Transform transform => throw null;
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public class Physics
    {
        public const int DefaultRaycastLayers = -5;

        public static void SyncTransforms() => throw null;
    }

    public struct PhysicsScene
    {
        public int Raycast(Vector3 origin, Vector3 direction, RaycastHit[] raycastHits, float maxDistance,
            int layerMask, QueryTriggerInteraction queryTriggerInteraction) => throw null;
    }

    public static class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this SceneManagement.Scene scene) => throw null;
    }

    public class Time
    {
        public static float deltaTime => throw null;
    }

    public class Debug
    {
        public static void LogError(object message, Object context) => throw null;
        public static void LogWarning(object message) => throw null;
        public static void LogWarning(object message, Object context) => throw null;
    }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public class HeaderAttribute : Attribute { public HeaderAttribute(string header) { } }
    public sealed class HideInInspector : Attribute { }
    public sealed class PreferBinarySerialization : Attribute { }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public sealed class SerializeField : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
}

namespace UnityEngine.Events
{
    public class UnityEvent<T0>
    {
        public void Invoke(T0 arg0) => throw null;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { }
}

namespace UnityEngine.Scripting
{
    public class PreserveAttribute : Attribute { }
}
