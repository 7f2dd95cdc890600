# Starts each build with `hipshift build --rescan`, which deletes the stamps of out-of-date steps.
#
# A depfile cannot say that a step depends on a file being absent, or on where a link leads. The
# Makefile generators also forget a custom command's depfile whenever they regenerate.

# Tells the rescan of a step's stamp, which is in `mirror`.
function(_hipshift_register_step mirror stamp)
  get_property(is_scheduled GLOBAL PROPERTY _HIPSHIFT_STAMPS SET)
  if(NOT is_scheduled)
    # Deferred twice, so as to follow the calls that the top directory has yet to defer.
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL cmake_language DEFER CALL _hipshift_add_rescan)
  endif()
  set_property(GLOBAL APPEND PROPERTY _HIPSHIFT_MIRRORS "${mirror}")
  set_property(GLOBAL APPEND PROPERTY _HIPSHIFT_STAMPS "${stamp}")
endfunction()

# Tells the rescan that `runner` is a target that runs steps on behalf of `target`.
function(_hipshift_register_runner runner target)
  set_property(GLOBAL APPEND PROPERTY _HIPSHIFT_RUNNERS ${runner} ${target})
  # Now as well as later, as imported targets may be visible in this directory only.
  _hipshift_collect_generators(${target})
endfunction()

# Adds the targets that may generate headers for `target` to its property _HIPSHIFT_GENERATORS.
function(_hipshift_collect_generators target)
  if(CMAKE_GENERATOR MATCHES "^Ninja")
    return()
  endif()
  set(helper_targets "-hipshift-(headers|sources|interface_sources)$|^hipshift-rescan")
  get_property(generators TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
  _hipshift_linked(${target} libraries)
  foreach(library IN LISTS libraries)
    get_property(found TARGET ${library} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    list(FILTER found EXCLUDE REGEX "${helper_targets}")
    get_property(is_imported TARGET ${library} PROPERTY IMPORTED)
    if(NOT is_imported)
      _hipshift_generated_headers(${library} headers)
      list(FILTER headers EXCLUDE REGEX "/hipshift-mirror/")
      if(headers)
        list(APPEND found ${library})
      endif()
    endif()
    # Static libraries may link each other, but no utility target may be part of that cycle.
    if(found)
      _hipshift_linked(${library} dependencies)
      if(NOT target IN_LIST dependencies)
        list(APPEND generators ${found})
      endif()
    endif()
  endforeach()
  list(FILTER generators EXCLUDE REGEX "${helper_targets}")
  list(REMOVE_ITEM generators ${target})
  set_property(TARGET ${target} APPEND PROPERTY _HIPSHIFT_GENERATORS ${generators})
endfunction()

function(_hipshift_add_rescan)
  set(root "${CMAKE_BINARY_DIR}/hipshift-mirror")
  set(work "${CMAKE_BINARY_DIR}/CMakeFiles/hipshift")
  _hipshift_escape_glob("${root}" root_pattern)
  file(GLOB unused LIST_DIRECTORIES ON "${root_pattern}/*")
  get_property(mirrors GLOBAL PROPERTY _HIPSHIFT_MIRRORS)
  list(FILTER unused INCLUDE REGEX "/[-0-9a-f]+$")
  list(REMOVE_ITEM unused ${mirrors})
  if(unused)
    file(REMOVE_RECURSE ${unused})
  endif()

  get_property(stamps GLOBAL PROPERTY _HIPSHIFT_STAMPS)
  list(JOIN stamps "\n" stamps)
  file(GENERATE OUTPUT "${work}/stamps.txt" CONTENT "${stamps}\n")
  if(CMAKE_GENERATOR MATCHES "^Ninja")
    _hipshift_rescan_with_manifest("${root}" "${work}")
  else()
    _hipshift_rescan_with_targets("${root}" "${work}")
  endif()
endfunction()

# Ninja reads all timestamps before it runs a command, and reads them again only after it has brought
# its own manifest up to date. So the manifest depends on the rescan, as it does on CMake's check of
# CONFIGURE_DEPENDS globs. Headers that the build generates later are left to the depfiles.
function(_hipshift_rescan_with_manifest root work)
  set(trigger "${work}/regenerate")
  if(NOT EXISTS "${trigger}")
    file(MAKE_DIRECTORY "${work}")
    file(TOUCH "${trigger}")
  endif()
  get_property(headers GLOBAL PROPERTY _HIPSHIFT_DECLARED_HEADERS)
  get_property(real_paths GLOBAL PROPERTY _HIPSHIFT_DECLARED_REAL_PATHS)
  _hipshift_escape_glob("${root}" root_pattern)
  # A script, so that the manifest does not depend on a hipshift that this build has yet to compile.
  set(program "$<TARGET_FILE:Hipshift::hipshift>")
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RescanScript.cmake" script)
  foreach(name program root root_pattern work trigger headers real_paths)
    string(PREPEND script "set(${name} [==[${${name}}]==])\n")
  endforeach()
  file(GENERATE OUTPUT "${work}/rescan-$<CONFIG>.cmake" CONTENT "${script}")
  # The second output is never made, so the command always runs.
  add_custom_command(OUTPUT "${trigger}" "${work}/always"
    COMMAND "${CMAKE_COMMAND}" -P "${work}/rescan-$<CONFIG>.cmake"
    COMMENT "Rescanning hipshift's inputs"
    VERBATIM)
  add_custom_target(hipshift-rescan DEPENDS "${trigger}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${trigger}")
endfunction()

# The other generators read a target's timestamps once its dependencies are built, so the rescan is
# such a dependency. It must follow the generators of headers; targets with the same ones share it.
function(_hipshift_rescan_with_targets root work)
  get_property(runners GLOBAL PROPERTY _HIPSHIFT_RUNNERS)
  while(runners)
    list(POP_FRONT runners runner target)
    _hipshift_collect_generators(${target})
    get_property(generators TARGET ${target} PROPERTY _HIPSHIFT_GENERATORS)
    list(REMOVE_DUPLICATES generators)
    list(SORT generators)
    set(rescan hipshift-rescan)
    if(generators)
      _hipshift_short_hash("${generators}" hash)
      string(APPEND rescan -${hash})
    endif()
    if(NOT TARGET ${rescan})
      add_custom_target(${rescan}
        COMMAND Hipshift::hipshift build --rescan "${root}" --declared "${work}/stamps.txt"
        VERBATIM)
      foreach(generator IN LISTS generators)
        if(TARGET ${generator})
          add_dependencies(${rescan} ${generator})
        endif()
      endforeach()
    endif()
    add_dependencies(${runner} ${rescan})
  endwhile()
endfunction()
