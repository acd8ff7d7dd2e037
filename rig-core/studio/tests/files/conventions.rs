//! Skeletons as the usual tools name and arrange them. `body.rs` explains the notation.

use super::body::Convention;

pub const MIXAMO: Convention = Convention {
    sides: ["Left", "Right"],
    fingers: ["Thumb", "Index", "Middle", "Ring", "Pinky"],
    lines: "
        - > Hips=hips Spine=spine Spine1=chest Spine2=upperChest Neck=neck Head=head HeadTop_End!crown
        Spine2 > *Shoulder=shoulder *Arm=upperArm *ForeArm=lowerArm *Hand=hand
        *Hand > *Hand#1=1 *Hand#2=2 *Hand#3=3 *Hand#4!4
        Hips > *UpLeg=upperLeg *Leg=lowerLeg *Foot=foot *ToeBase=toes *Toe_End!toeTip",
};

pub const UNREAL: Convention = Convention {
    sides: ["l", "r"],
    fingers: ["thumb", "index", "middle", "ring", "pinky"],
    lines: "
        - > root!floor pelvis=hips spine_01+hips/spine spine_02=spine spine_03=chest spine_04+chest/upperChest
        spine_04 > spine_05=upperChest neck_01=neck neck_02+neck/head head=head
        spine_05 > clavicle_*=shoulder upperarm_*=upperArm lowerarm_*=lowerArm hand_*=hand
        upperarm_* > upperarm_twist_01_*+upperArm/lowerArm
        lowerarm_* > lowerarm_twist_01_*+lowerArm/hand
        &hand_* > #_01_*=1 #_02_*=2 #_03_*=3
        ^hand_* > #_metacarpal_*+0 #_01_*=1 #_02_*=2 #_03_*=3
        pelvis > thigh_*=upperLeg calf_*=lowerLeg foot_*=foot ball_*=toes
        thigh_* > thigh_twist_01_*+upperLeg/lowerLeg
        calf_* > calf_twist_01_*+lowerLeg/foot
        root > ik_foot_root!floor
        ik_foot_root > ik_foot_*!foot
        root > ik_hand_root!floor ik_hand_gun!hand
        ik_hand_gun > ik_hand_*!hand",
};

/// The deforming bones: each limb bone is cut in two, and nothing is called hips, neck or head.
pub const RIGIFY: Convention = Convention {
    sides: ["L", "R"],
    fingers: ["thumb", "f_index", "f_middle", "f_ring", "f_pinky"],
    lines: "
        - > root!floor DEF-spine=hips DEF-spine.001=spine DEF-spine.002=chest DEF-spine.003=upperChest
        DEF-spine.003 > DEF-spine.004=neck DEF-spine.005+neck/head DEF-spine.006=head
        DEF-spine.003 > DEF-shoulder.*=shoulder DEF-upper_arm.*=upperArm DEF-upper_arm.*.001+upperArm/lowerArm
        DEF-upper_arm.*.001 > DEF-forearm.*=lowerArm DEF-forearm.*.001+lowerArm/hand DEF-hand.*=hand
        ^DEF-hand.* > DEF-palm.0#.*+0 DEF-#.01.*=1 DEF-#.02.*=2 DEF-#.03.*=3
        &DEF-palm.0f_index.* > DEF-#.01.*=1 DEF-#.02.*=2 DEF-#.03.*=3
        DEF-spine.003 > DEF-breast.*+bust
        DEF-spine > DEF-pelvis.*+hips/crest
        DEF-spine > DEF-thigh.*=upperLeg DEF-thigh.*.001+upperLeg/lowerLeg DEF-shin.*=lowerLeg
        DEF-shin.* > DEF-shin.*.001+lowerLeg/foot DEF-foot.*=foot DEF-toe.*=toes
        DEF-foot.* > heel.02.*!heel",
};

/// The collar bones hang from the neck, and the thighs from the first spine bone.
pub const BIPED: Convention = Convention {
    sides: ["L", "R"],
    fingers: ["0", "1", "2", "3", "4"],
    lines: "
        - > Bip01!hips Bip01_Pelvis=hips Bip01_Spine=spine Bip01_Spine1=chest Bip01_Spine2=upperChest
        Bip01 > Bip01_Footsteps!floor
        Bip01_Spine2 > Bip01_Neck=neck Bip01_Head=head Bip01_HeadNub!crown
        Bip01_Neck > Bip01_*_Clavicle=shoulder Bip01_*_UpperArm=upperArm Bip01_*_Forearm=lowerArm Bip01_*_Hand=hand
        Bip01_*_UpperArm > Bip01_*_ForeTwist+lowerArm Bip01_*_ForeTwist1+lowerArm/hand
        Bip01_*_Hand > Bip01_*_Finger#=1 Bip01_*_Finger#1=2 Bip01_*_Finger#2=3 Bip01_*_Finger#Nub!4
        Bip01_Spine > Bip01_*_Thigh=upperLeg Bip01_*_Calf=lowerLeg Bip01_*_Foot=foot Bip01_*_Toe0=toes
        Bip01_*_Toe0 > Bip01_*_Toe0Nub!toeTip",
};

/// The limb bones move no skin: their twist bones do.
pub const CHARACTER_CREATOR: Convention = Convention {
    sides: ["L", "R"],
    fingers: ["Thumb", "Index", "Mid", "Ring", "Pinky"],
    lines: "
        - > BoneRoot!floor Hip~hips Waist=spine Spine01=chest Spine02=upperChest NeckTwist01=neck
        NeckTwist01 > NeckTwist02+neck/head Head=head FacialBone!head JawRoot=jaw
        FacialBone > *_Eye=eye
        Spine02 > *_Clavicle=shoulder *_Upperarm~upperArm *_Forearm~lowerArm *_Hand=hand
        *_Upperarm > *_UpperarmTwist01+upperArm *_UpperarmTwist02+upperArm/lowerArm
        *_Forearm > *_ForearmTwist01+lowerArm *_ForearmTwist02+lowerArm/hand
        *_Forearm > *_ElbowShareBone!lowerArm
        *_Hand > *_#1=1 *_#2=2 *_#3=3
        Spine02 > *_RibsTwist+bust *_Breast+bust/nipple
        Hip > Pelvis+hips
        Pelvis > *_Thigh~upperLeg *_Calf~lowerLeg *_Foot=foot *_ToeBase=toes
        *_Thigh > *_ThighTwist01+upperLeg *_ThighTwist02+upperLeg/lowerLeg
        *_Calf > *_CalfTwist01+lowerLeg *_CalfTwist02+lowerLeg/foot
        *_Calf > *_KneeShareBone!lowerLeg",
};

/// Twist bones stand in the limbs' own chains.
pub const DAZ: Convention = Convention {
    sides: ["l", "r"],
    fingers: ["Thumb", "Index", "Mid", "Ring", "Pinky"],
    lines: "
        - > hip~hips abdomenLower=spine abdomenUpper+spine/chest chestLower=chest chestUpper=upperChest
        chestUpper > neckLower=neck neckUpper+neck/head head=head lowerJaw=jaw
        head > *Eye=eye
        chestUpper > *Collar=shoulder *ShldrBend=upperArm *ShldrTwist+upperArm/lowerArm *ForearmBend=lowerArm
        *ForearmBend > *ForearmTwist+lowerArm/hand *Hand=hand
        &*Hand > *#1=1 *#2=2 *#3=3
        ^*Hand > *Carpal#+0 *#1=1 *#2=2 *#3=3
        chestLower > *Pectoral+bust
        hip > pelvis+hips
        pelvis > *ThighBend=upperLeg *ThighTwist+upperLeg/lowerLeg *Shin=lowerLeg *Foot=foot *Toe=toes
        *Foot > *Metatarsals+foot/toes",
};

/// The spine counts downwards, and the fingers have only numbers.
pub const MAKE_HUMAN: Convention = Convention {
    sides: ["L", "R"],
    fingers: ["1", "2", "3", "4", "5"],
    lines: "
        - > root=hips spine05+hips/spine spine04=spine spine03=chest spine02+chest/upperChest spine01=upperChest
        spine01 > neck01=neck neck02+neck/head head=head jaw=jaw
        head > eye.*=eye
        spine01 > clavicle.*=shoulder shoulder01.*+shoulder/upperArm upperarm01.*=upperArm
        upperarm01.* > upperarm02.*+upperArm/lowerArm lowerarm01.*=lowerArm lowerarm02.*+lowerArm/hand wrist.*=hand
        &wrist.* > finger#-1.*=1 finger#-2.*=2 finger#-3.*=3
        ^wrist.* > metacarpal#.*+0 finger#-1.*=1 finger#-2.*=2 finger#-3.*=3
        root > pelvis.*+hips upperleg01.*=upperLeg upperleg02.*+upperLeg/lowerLeg lowerleg01.*=lowerLeg
        lowerleg01.* > lowerleg02.*+lowerLeg/foot foot.*=foot toe1-1.*=toes",
};

pub const VROID: Convention = Convention {
    sides: ["L", "R"],
    fingers: ["Thumb", "Index", "Middle", "Ring", "Little"],
    lines: "
        - > Root!floor J_Bip_C_Hips=hips J_Bip_C_Spine=spine J_Bip_C_Chest=chest J_Bip_C_UpperChest=upperChest
        J_Bip_C_UpperChest > J_Bip_C_Neck=neck J_Bip_C_Head=head
        J_Bip_C_Head > J_Adj_*_FaceEye=eye
        J_Bip_C_Head > J_Sec_*_Hair1+hair1 J_Sec_*_Hair2+hair2 J_Sec_*_Hair3+hair3 J_Sec_*_Hair4!hair4
        J_Bip_C_UpperChest > J_Sec_*_Bust1+bust J_Sec_*_Bust2!nipple
        J_Bip_C_UpperChest > J_Bip_*_Shoulder=shoulder J_Bip_*_UpperArm=upperArm J_Bip_*_LowerArm=lowerArm
        J_Bip_*_LowerArm > J_Bip_*_Hand=hand
        J_Bip_*_Hand > J_Bip_*_#1=1 J_Bip_*_#2=2 J_Bip_*_#3=3
        J_Bip_C_Hips > J_Bip_*_UpperLeg=upperLeg J_Bip_*_LowerLeg=lowerLeg J_Bip_*_Foot=foot J_Bip_*_ToeBase=toes
        J_Bip_*_UpperLeg > J_Sec_*_Skirt0+skirt1 J_Sec_*_Skirt1+skirt2 J_Sec_*_Skirt2+skirt3 J_Sec_*_Skirt3!skirt4",
};

pub const MMD: Convention = Convention {
    sides: ["左", "右"],
    fingers: ["親指", "人指", "中指", "薬指", "小指"],
    lines: "
        - > 全ての親!floor センター!floor/hips グルーブ!floor/hips 腰~hips 上半身=spine 上半身2=chest 首=neck 頭=head
        頭 > *目=eye
        頭 > *髪１+hair1 *髪２+hair2 *髪３+hair3
        上半身2 > *肩P!shoulder *肩=shoulder *肩C!upperArm *腕=upperArm *腕捩+upperArm/lowerArm *ひじ=lowerArm
        *ひじ > *手捩+lowerArm/hand *手首=hand
        *手首 > *#１=1 *#２=2 *#３=3 *#先!4
        腰 > 下半身+hips
        下半身 > *足=upperLeg *ひざ=lowerLeg *足首=foot *つま先=toes
        下半身 > *スカート１+skirt1 *スカート２+skirt2 *スカート３+skirt3
        全ての親 > *足ＩＫ!foot *つま先ＩＫ!toes",
};

/// Two hands whose joints are all siblings.
pub const OPENXR: Convention = Convention {
    sides: ["left", "right"],
    fingers: ["thumb", "index-finger", "middle-finger", "ring-finger", "pinky-finger"],
    lines: "
        - > *-palm!hand/knuckles
        - > *-wrist=hand
        &- > *-#-metacarpal=1
        &- > *-#-phalanx-proximal=2
        &- > *-#-phalanx-distal=3
        ^- > *-#-metacarpal+0
        ^- > *-#-phalanx-proximal=1
        ^- > *-#-phalanx-intermediate=2
        ^- > *-#-phalanx-distal=3
        - > *-#-tip!4",
};

/// Each bone is named for the joint that it starts at, so the shoulder is the upper arm and the hip is the thigh.
pub const MOTION_CAPTURE: Convention = Convention {
    sides: ["Left", "Right"],
    fingers: ["", "", "", "", ""],
    lines: "
        - > Hips=hips Chest=spine Chest2=chest Neck=neck Head=head Head_End!crown
        Chest2 > *Collar=shoulder *Shoulder=upperArm *Elbow=lowerArm *Wrist=hand *Wrist_End!knuckles
        Hips > *Hip=upperLeg *Knee=lowerLeg *Ankle=foot *Toe=toes *Toe_End!toeTip",
};

/// A limb's bones have one name and a number.
pub const NUMBERED: Convention = Convention {
    sides: ["L", "R"],
    fingers: ["1", "2", "3", "4", "5"],
    lines: "
        - > Spine.1=hips Spine.2=spine Spine.3=chest Neck.1=neck Head=head
        Spine.3 > Arm.1.*=shoulder Arm.2.*=upperArm Arm.3.*=lowerArm Hand.*=hand
        Hand.* > Finger.#.1.*=1 Finger.#.2.*=2 Finger.#.3.*=3
        Spine.1 > Leg.1.*=upperLeg Leg.2.*=lowerLeg Foot.*=foot Toe.*=toes",
};
