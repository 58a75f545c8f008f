# Sourced by the command's launcher and by the worker's entry point.

# Adds an AOT cache to the array `flags`, unless the JVM would then refuse to start: it accepts no
# class-data sharing flag beside an AOT cache, and the environment may hold some.
use_aot_cache() { # FILE
  local variable value
  for variable in JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS WORDMILL_JAVA_OPTS; do
    [[ -n ${!variable:-} ]] || continue
    # This flag only restates the default, so drop it and keep the cache.
    value=" ${!variable} "
    value=${value//[[:space:]]-Xshare:auto[[:space:]]/ }
    [[ $value == " ${!variable} " ]] || export "$variable=$value"
    case $value in
      *-Xshare:* | *SharedArchive* | *ArchiveClassesAtExit* | *ClassList* | *AOTCacheOutput*) return 0 ;;
      # A file of flags may hold the same.
      *[[:space:]]@* | *-XX:VMOptionsFile=* | *-XX:Flags=*) return 0 ;;
    esac
  done
  [[ ! -f $1 ]] || flags+=("-XX:AOTCache=$1")
}
