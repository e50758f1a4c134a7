# Sourced by the launchers. Spark is fetched, and put on the class path, only for a command that asks for it.

# Whether these arguments, or the config file that they name, choose the engine spark or give a master.
needs_spark() {
  option=
  for argument; do
    case $option=$argument in
      *=--engine=[sS][pP]* | --engine=[sS][pP]* | *=--master | *=--master=*) return ;;
      *--set=[eE]ngine=[sS][pP]* | *--set=[mM]aster=*) return ;;
      --config=* | *=--config=*)
        ! grep -Eiqs '^[^[:alnum:]#;]*(engine *[=:] *.?spark|master *[=:])' "${argument#--config=}" || return 0
        ;;
    esac
    option=$argument
  done
  return 1
}

all_exist() (
  IFS=:
  set -f
  for file in $(cat "$1"); do [ -f "$file" ] || exit 1; done
)

# Maven does the fetching, as it knows the user's mirrors and proxies, and checks what it gets.
fetch_spark() {
  command -v mvn >/dev/null || { echo "error: Fetching Spark needs Maven: https://maven.apache.org" >&2; exit 1; }
  echo "Fetching Spark, some 300 MB (once)..." >&2
  mkdir -p "$kept" || exit 1
  JAVA_HOME=$java_home MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1" mvn -B --strict-checksums -f "$lib/spark/pom.xml" \
    org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath -Dmdep.outputFile="$jars.$$" \
    </dev/null >"$kept/fetch.log" 2>&1 || {
    grep -m 1 'ERROR' "$kept/fetch.log" >&2 || true
    echo "error: Fetching failed. Its log is $kept/fetch.log" >&2
    [ -f "$own" ] || echo "If reckon-spark was not found, run 'mvn install' in Reckon's sources, or put its jar at $own" >&2
    exit 1
  }
  mv -f "$jars.$$" "$jars"
}

# Sets path to the one jar that spark-submit would be given, and Spark's own.
find_spark() {
  kept=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/reckon/spark
  own=$lib/spark/reckon-spark.jar
  jars=$kept/$({ cat "$lib/spark/pom.xml"; [ -f "$own" ] || echo fetched; } | cksum | tr ' ' -).classpath
  [ -s "$jars" ] && all_exist "$jars" || fetch_spark
  path=$(cat "$jars")
  [ ! -f "$own" ] || path=$own:$path
}

run_with_spark() {
  find_spark
  # Java writes the classes that it loaded when it ends, and again whenever a jar or the JDK has changed.
  [ "${RECKON_AOT:-on}" = off ] || archive=-XX:SharedArchiveFile=$kept/classes.jsa
  [ ! -t 2 ] || terminal=-Dreckon.terminal=true
  exec "$java_home/bin/java" "@$lib/spark/java.options" -XX:+UseParallelGC -XX:-UsePerfData -Xlog:disable \
    ${archive:+-XX:+AutoCreateSharedArchive -XX:+VerifySharedSpaces "$archive"} ${terminal:-} ${RECKON_JAVA_OPTS:-} \
    -cp "$path" dev.reckon.cli.Main "$@"
}
