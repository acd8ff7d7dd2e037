using System;
using Rigsmith.Core;
using UnityEngine;
using UnityEngine.Events;

namespace Rigsmith
{
    /// <summary>
    /// Runs an exported rig on the model under it, in LateUpdate. If that cannot be done it logs why, once; the model
    /// then keeps its plain animation, and the methods here do nothing.
    /// </summary>
    [AddComponentMenu("Animation/Rigsmith Character"), DisallowMultipleComponent, DefaultExecutionOrder(AfterScripts)]
    public sealed class RigsmithCharacter : MonoBehaviour
    {
        /// <summary>So that the frame is solved where the game's own LateUpdates have put things.</summary>
        const int AfterScripts = 50;

        [Serializable]
        public struct Prop
        {
            public string grip;
            [Tooltip("A model from the export's props folder, or a prefab of one. A copy of it is made.")]
            public GameObject model;
            [Tooltip("Where it hangs at the start. With none, the hand has it.")]
            public string socket;
        }

        [Tooltip("NAME.rigsmith, which appears beside an export that is in the project.")]
        public RigsmithExport export;
        public AnimationSource source;
        [Tooltip("The action or clip that plays at the start, when the source is Rig.")]
        public string action = "";
        [Tooltip("Moves and turns the character, through its Character Controller if it has one.")]
        public bool applyRootMotion = true;
        [Tooltip("What the feet stand on. With Nothing, the rig's probes are left to your scripts.")]
        public LayerMask ground = Physics.DefaultRaycastLayers;
        [Tooltip("How much of the rig runs. Lower it for a character that is far away. A change is faded.")]
        public Detail detail;
        public Prop[] props = new Prop[0];

        [Header("Targets")]
        public Transform lookAt;
        [Range(0, 1)] public float lookWeight = 1;
        public Transform pointAt;
        public Transform aimAt;

        [Header("Events")]
        public UnityEvent<Limb> onFootDown = new UnityEvent<Limb>();
        public UnityEvent<Limb> onFootUp = new UnityEvent<Limb>();
        public UnityEvent<string> onMarker = new UnityEvent<string>();
        public UnityEvent<string> onActionEnd = new UnityEvent<string>();

        Character character;
        UnityLog log;
        UnityGround level;
        CharacterController controller;
        Mover mover;
        // Unity would keep these over a reload of the scripts, which the character does not survive.
        [NonSerialized] Export tried;
        [NonSerialized] bool hasStarted;

        /// <summary>
        /// Whether the rig runs. If not, <see cref="Solver"/>, <see cref="Instance"/> and the inputs are null.
        /// </summary>
        public bool IsRunning => Current.IsRunning;
        public Solver Solver => Current.Solver;
        /// <summary>The component sets its level of detail, from <see cref="detail"/>.</summary>
        public Instance Instance => Current.Instance;
        /// <summary>The component sets the root, and objects 4 to 7, which follow moving floors.</summary>
        public Inputs Inputs => Current.Inputs;

        /// <summary>
        /// Cross-fades to an action or a clip of the rig's, unless it is playing, and makes the source Rig.
        /// </summary>
        public void Play(string actionOrClip)
        {
            if (Current.Play(actionOrClip)) source = AnimationSource.Rig;
        }

        /// <summary>Sets a blend parameter or a layer parameter.</summary>
        public void SetParameter(string parameter, float value) => Current.SetParameter(parameter, value);

        /// <summary>
        /// Slows a velocity to fit the steps to the ground ahead, as on stairs. Call it in every frame or never.
        /// </summary>
        public Vector3 Paced(Vector3 velocity) => Current.Paced(velocity);

        /// <summary>False lets go of the ground, as for a jump or a fall.</summary>
        public void SetGrounded(bool isGrounded) => Current.SetGrounded(isGrounded);

        /// <summary>
        /// The object of a VRM 1.0 role such as "leftHand", or of a bone's name. Null if there is none.
        /// </summary>
        public Transform Bone(string roleOrName) => ((UnityNode)Current.Bone(roleOrName))?.Transform;

        /// <summary>Closes a grip and keeps a prop in it. The prop can have any parent.</summary>
        public void Hold(string grip, Transform prop, float seconds = 0) =>
            Current.Hold(grip, new UnityNode(prop), seconds);

        /// <summary>Keeps a prop wherever a grip has it, for the instance's PickUp, Holster and their like.</summary>
        public void Attach(string grip, Transform prop) => Current.Attach(grip, new UnityNode(prop));

        /// <summary>Opens a grip, and leaves its prop where it is.</summary>
        public void Release(string grip, float seconds = 0) => Current.Release(grip, seconds);

        /// <summary>Another script may call before Awake, and the export may be set or changed at any time.</summary>
        Character Current
        {
            get
            {
                if (character == null) Create();
                if (export != null && export.Loaded != tried) Load();
                return character;
            }
        }

        /// <summary>Before the Animator's first frame, while the model is at rest.</summary>
        void Awake()
        {
            if (character == null) Create();
        }

        void Start()
        {
            if (export == null) log.Error($"\"{name}\" has no export. Drag a NAME.rigsmith asset to its Export field.");
        }

        void Create()
        {
            log = new UnityLog { Context = this };
            level = new UnityGround();
            mover = Move;
            character = new Character(new UnityNode(transform), log);
            FindBody();
        }

        void OnTransformParentChanged()
        {
            if (character != null) FindBody();
        }

        /// <summary>The body is what the game moves: this object, or its parent if that has the capsule.</summary>
        void FindBody()
        {
            var parent = transform.parent;
            bool isInBody = parent != null && HasCapsule(parent) && !HasCapsule(transform);
            level.Body = isInBody ? parent : transform;
            level.Body.TryGetComponent(out controller);
        }

        static bool HasCapsule(Transform holder) =>
            holder.GetComponent<CharacterController>() != null || holder.GetComponent<CapsuleCollider>() != null;

        void Load()
        {
            tried = export.Loaded;
            if (!character.Load(tried) || hasStarted) return;
            hasStarted = true;
            if (source == AnimationSource.Rig && !string.IsNullOrEmpty(action)) character.Play(action);
            foreach (var prop in props)
                if (prop.model != null) Spawn(prop);
        }

        /// <summary>
        /// In a holder, since an importer may leave the prop's own turn and scale on the model's root.
        /// </summary>
        void Spawn(Prop prop)
        {
            var holder = new GameObject(prop.grip).transform;
            holder.SetParent(transform, false);
            Instantiate(prop.model, holder, false);
            bool isPlaced = string.IsNullOrEmpty(prop.socket)
                ? character.Hold(prop.grip, new UnityNode(holder), 0)
                : character.Hang(prop.grip, new UnityNode(holder), prop.socket);
            if (!isPlaced) Destroy(holder.gameObject);
        }

        void LateUpdate()
        {
            Current.Follow(new Targets
            {
                Look = PositionOf(lookAt), LookWeight = lookWeight, Point = PositionOf(pointAt),
                Aim = PositionOf(aimAt),
            });
            level.Layers = ground;
            character.Ground = level.Layers == 0 ? null : level;
            character.Mover = applyRootMotion ? mover : null;
            character.Detail = detail;
            var events = character.Update(Time.deltaTime, source);
            // Not foreach, since a listener may ask the instance for its events, which fills the same list.
            for (int index = 0; index < events.Count; index++) Raise(events[index]);
        }

        static Float3? PositionOf(Transform target) => target == null ? (Float3?)null : (Float3)target.position;

        void Move(Float3 move, Rotation turn)
        {
            level.Body.rotation = (Quaternion)turn * level.Body.rotation;
            // Even a move of nothing makes a controller forget that it is grounded.
            if (move.Is(new Float3())) return;
            if (controller != null && controller.enabled) controller.Move(move);
            else level.Body.position += (Vector3)move;
        }

        void Raise(InstanceEvent happened)
        {
            switch (happened.Kind)
            {
                case EventKind.FootDown: onFootDown.Invoke(happened.Limb.Value); break;
                case EventKind.FootUp: onFootUp.Invoke(happened.Limb.Value); break;
                case EventKind.Marker: onMarker.Invoke(happened.Name); break;
                case EventKind.ActionEnd: onActionEnd.Invoke(happened.Name); break;
            }
        }

        void OnDisable() => character?.Withdraw();

        void OnDestroy() => character?.Dispose();
    }
}
