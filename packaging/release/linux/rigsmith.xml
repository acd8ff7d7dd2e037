<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rigsmith-rig+json">
    <comment>Rigsmith rig</comment>
    <sub-class-of type="application/json"/>
    <icon name="rigsmith"/>
    <glob pattern="*.rig.json" weight="60"/>
  </mime-type>
  <mime-type type="model/x-vrm">
    <comment>VRM character</comment>
    <sub-class-of type="model/gltf-binary"/>
    <glob pattern="*.vrm"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
</mime-info>
