-- Writes a game that uses most of the engine. Nearly everything in it is called "a" or "b", so that a name that
-- is picked by chance names something.
local write, examples = ...

for path, source in pairs({
    ["images/a.png"] = "platformer/resources/images/tiles.png",
    ["images/b.png"] = "platformer/resources/images/fox.png",
    ["images/fox.png"] = "platformer/resources/images/fox.png",
    ["images/b.json"] = "platformer/resources/images/fox.json",
    ["audio/a.wav"] = "menus/resources/audio/click.wav",
    ["audio/b.ogg"] = "menus/resources/audio/lullaby.ogg",
    ["fonts/a.ttf"] = "shooter/resources/fonts/cinder.ttf",
    ["models/a.glb"] = "island/resources/models/fox.glb",
    ["shaders/a.frag"] = "platformer/resources/shaders/flash.frag",
}) do
    local file <close> = assert(io.open(examples .. "/" .. source, "rb"))
    write("resources/" .. path, file:read("a"))
end

write("resources/input.json", [[
{"actions": {"a": [{"key": "a"}], "fire": [{"mouse": 1}]}, "axes": {"b": [{"pad": "leftx"}], "move_x": [], "move_y": []}}]])
write("resources/strings/en.json", '{"a": "{a} and {count}", "b": {"one": "one", "other": "{count}"}}')
write("resources/strings/ar.json", '{"a": "مرحبا {a}"}')
write("a", "return ...")

write("resources/animations/a.anim", [[
{"loop": true, "events": [{"time": 0.05, "signal": "a"}], "tracks": [
  {"field": "rotation", "interpolation": "cubic", "keys": [ [0, 0], [0.05, -70], [0.1, 0] ]},
  {"component": "Sprite", "field": "color", "keys": [ [0, "#ffffff"], [0.1, "#ffd040"] ]}]}]])

write("resources/models/b.svg", [[
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
  <circle id="a" cx="3" cy="3" r="2" data-label="#a h=2"/>
  <path d="M1 8Q5 4 8 8" fill="none" stroke="red" data-label="#a h=1"/>
</svg>]])

write("resources/maps/a.tmx", [[
<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="a" tilewidth="16" tileheight="16" tilecount="18" columns="6">
  <image source="../images/a.png" width="96" height="48"/>
 </tileset>
 <layer id="1" name="a" width="4" height="2">
  <properties><property name="solid" type="bool" value="true"/></properties>
  <data encoding="csv">0,0,0,1,2,3,4,5</data>
 </layer>
 <objectgroup id="2" name="b"><object id="1" name="a" class="b" x="8" y="0"/></objectgroup>
</map>]])

write("resources/component_types/a.lua", [[
a = { a = 1, b = { 1, 2 }, replicated = { "a", "b" } }
for name in ("OnStart OnUpdate OnLateUpdate OnInput OnDestroy OnCollisionEnter OnCollisionExit OnCollisionStay"
    .. " OnTriggerEnter OnTriggerExit OnTriggerStay fire"):gmatch("%S+") do
    a[name] = abuse.callback
end]])

write("resources/actor_templates/a.template", [[
{"name": "a", "components": {"Rigidbody": {}, "Sprite": {"image": "a"}, "Replicated": {}, "a": {}}}]])
write("resources/actor_templates/b.template", [[
{"name": "b", "components": {"Collider": {}, "Velocity": {"y": 2}, "Shape": {}, "Health": {}, "Damage": {}, "a": {}}}]])
write("resources/scenes/b.scene", '{"actors": [{"template": "a", "children": [{"template": "b"}]}]}')

write("resources/scenes/a.scene", [[
{"actors": [
  {"id": "anchor", "template": "a"},
  {"template": "a", "components": {"Joint2D": {"other": {"$actor": "anchor"}}, "ParticleSystem": {}}},
  {"template": "b", "components": {"Player": {}, "Controllable": {}, "Weapon": {"firing": true}, "Replicated": {}}},
  {"template": "b", "components": {"Animation": {"clip": "a"}, "Sprite": {"image": "a", "shader": "a"}}},
  {"components": {"Tilemap": {"map": "a"}, "Replicated": {}}},
  {"components": {"Camera2D": {"target": {"$actor": "anchor"}}, "Timer": {"seconds": 0.05, "repeating": true}}},
  {"components": {"Sprite": {"sheet": "b"}, "SpriteAnimation": {"clip": "run"}, "Opacity": {},
                  "Label": {"text": "a b"}, "Tween": {"field": "x", "to": 1, "loop": true}}},
  {"components": {"AudioSource": {"clip": "b", "autoplay": true, "spatial": true}}},

  {"transform": {"position": [0, 2, 6]}, "components": {"Camera3D": {}, "Sky": {}, "Fog": {}}},
  {"transform": {"rotation": [-50, 20, 0]}, "components": {"Light": {"cast_shadows": true, "shadow_size": 64}}},
  {"components": {"Terrain": {"columns": 9, "rows": 9, "size": [16, 1, 16]}, "Collider3D": {"shape": "heightfield"}}},
  {"id": "crate", "transform": {"position": [0, 0.5, 0]},
   "components": {"MeshRenderer": {"texture": "a"}, "Collider3D": {}, "Rigidbody3D": {}, "Replicated": {}, "a": {}}},
  {"transform": {"position": [1, 0.5, 0]}, "components": {"MeshRenderer": {"mesh": "sphere"}, "Collider3D": {},
   "Rigidbody3D": {}, "Joint3D": {"kind": "hinge", "other": {"$actor": "crate"}}}},
  {"transform": {"position": [-1, 1, 0]}, "components": {"CharacterController": {}, "Replicated": {}, "a": {}}},
  {"components": {"Model": {"file": "a"}, "Animation": {"clip": "run"}},
   "children": [{"components": {"Bone": {"name": "head"}}}]},
  {"components": {"Model": {"file": "b"}}},
  {"components": {"InstancedMesh": {"instances": [{}, {}]}, "Particles3D": {},
                  "Lines": {"points": [ [0, 0, 0], [1, 1, 1] ]}, "Points": {"points": [ [0, 1, 0] ]}}},

  {"components": {"Layout": {"size": [150, 90]}, "Panel": {"title": "a", "movable": true, "resizable": true},
                  "Style": {}, "Container": {"scrollable": true}}, "children": [
    {"name": "a", "components": {"Layout": {}, "TextEdit": {"text": "a b"}}},
    {"name": "b", "components": {"Layout": {}, "Dropdown": {"options": ["a", "b"]}}},
    {"components": {"Layout": {}, "Button": {"text": "a"}, "a": {}}},
    {"components": {"Layout": {}, "Slider": {}}},
    {"components": {"Layout": {}, "Picture": {"image": "a"}}}]}
]}]])
