-- sloop for LuaJIT: a thin wrapper that takes its declarations from the C headers, and turns a status into an error.
local ffi = require("ffi")

local sloop = {}

-- The FFI has no preprocessor, so this strips the header's directives.
function sloop.declare(header)
  local file = assert(io.open(header))
  local text = file:read("*a"):gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", ""):gsub("SLOOP_API", "")
  file:close()
  ffi.cdef(text)
end

-- `types` gives the C type of each kind that has a value, by the kind's name.
function sloop.world(C, layout, capacity, types)
  local function must(status)
    if status ~= C.SLOOP_OK then error(ffi.string(C.sloop_describe(status)), 3) end
  end

  local made = ffi.new("sloop_world*[1]")
  must(C.sloop_world_create(layout, capacity, nil, made))
  local handle = ffi.gc(made[0], function(it) C.sloop_world_destroy(it) end)
  local world = {}

  local function kind(name)
    local number = ffi.new("sloop_kind[1]")
    must(C.sloop_kind_named(handle, name, number))
    return number[0]
  end

  local function kinds(names)
    local list = ffi.new("sloop_kind[?]", #names)
    for i, name in ipairs(names) do list[i - 1] = kind(name) end
    return list
  end

  function world.add(entity, name, value)
    local bytes = types[name] and ffi.new(types[name], value)
    must(C.sloop_add(handle, entity, kind(name), bytes, bytes and ffi.sizeof(bytes) or 0))
  end

  -- If a component is refused, the entity is destroyed before the error is raised again.
  function world.spawn(components)
    local entity = ffi.new("sloop_entity[1]")
    must(C.sloop_spawn(handle, entity))
    local fine, problem = pcall(function()
      for name, value in pairs(components) do world.add(entity[0], name, value) end
    end)
    if not fine then
      C.sloop_destroy(handle, entity[0])
      error(problem, 0)
    end
    return entity[0]
  end

  function world.get(entity, name)
    local value = ffi.new(types[name])
    must(C.sloop_get(handle, entity, kind(name), 0, value, ffi.sizeof(value)))
    return value
  end

  function world.set(entity, name, value) must(C.sloop_set(handle, entity, kind(name), 0, value, ffi.sizeof(value))) end
  function world.remove(entity, name) must(C.sloop_remove(handle, entity, kind(name))) end
  function world.destroy(entity) must(C.sloop_destroy(handle, entity)) end

  -- An error in `f` ends the query, and is raised again once the library has returned.
  function world.each(include, exclude, f)
    local included, excluded = kinds(include), kinds(exclude)
    local fine, problem = true, nil
    local system = ffi.cast("sloop_system", function(_, _, entity)
      fine, problem = pcall(f, entity)
      return fine and 0 or 1
    end)
    local status = C.sloop_query(handle, included, #include, excluded, #exclude, system, nil)
    system:free() -- LuaJIT limits the number of callbacks, and never collects them
    if not fine then error(problem, 0) end
    must(status)
  end
  jit.off(world.each) -- JIT-compiled code must not call a C function that calls back

  return world
end

return sloop
