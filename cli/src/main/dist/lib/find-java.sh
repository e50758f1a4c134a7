# Sourced by the launchers. Sets java_home to a JDK of version 25 or later, or exits saying how to get one.

# Reads the version from the JDK's release file, which is much quicker than starting it.
is_java_25() {
  [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return 1
  while IFS='=' read -r key version; do
    if [ "$key" = JAVA_VERSION ]; then
      version=${version#\"}
      [ "${version%%[!0-9]*}" -ge 25 ] 2>/dev/null
      return
    fi
  done <"$1/release"
  return 1
}

find_java() {
  for java_home in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    is_java_25 "$java_home" && return
  done
  java_home=$(readlink -f "$(command -v java)" 2>/dev/null) || true
  java_home=${java_home%/bin/java}
  is_java_25 "$java_home"
}

find_java || {
  echo "error: Reckon needs a JDK of version 25 or later. Install one, for example from https://adoptium.net," >&2
  echo "and set JAVA_HOME to it." >&2
  exit 1
}
