std = "lua54"
max_line_length = 110

read_globals = {
    "Actor", "Application", "Assets", "Audio", "Camera", "Debug", "Event", "HotReload", "Image", "Input",
    "Physics", "Resource", "Save", "Scene", "Shader", "State", "Text", "Time", "UI", "Vector2", "Vector3", "Window", "arg", "log",
    "Coroutine", "Mesh", "Net", "Physics3D", "Strings", "Tween", "Wait",
}

-- A component type is a global that the engine reads, and a callback is given arguments that it may not need.
allow_defined = true
unused_args = false
ignore = { "131" }

files["**/tests/*.lua"] = { read_globals = { "Test" } }
files["**/tests/support/*.lua"] = { read_globals = { "Test" } }
files["tests/docs/tutorials"] = { read_globals = { "Test" } }
files["tests/lua/abuse"] = { read_globals = { "Test" } }
files["tests"] = { max_line_length = false }
files["bench"] = { globals = { "love" } }
