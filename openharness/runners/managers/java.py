"""Maven and Gradle. Each fetches dependencies as it compiles; `mvn install` would write to the user's `~/.m2`."""

import os
import re

from openharness.runners.managers.base import Folder, Recipe, Toolchain, number_in

_OLDEST, _USUAL = 17, "21"  # Today's plugins need 17, which still compiles for older releases.
_GRADLE_FILES = ("build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle")
_MAVEN_RELEASE = r"<(?:maven\.compiler\.(?:release|source|target)|java\.version|release)>\s*(?:1\.)?(\d{1,3})"
_GRADLE_RELEASE = r"(?:JavaLanguageVersion\.of\(|jvmToolchain\(|JavaVersion\.VERSION_(?:1_)?)(\d{1,3})"


def read(folder: Folder) -> Recipe | None:
    return _maven(folder) or _gradle(folder)


def _maven(folder: Folder) -> Recipe | None:
    if not folder.has("pom.xml"):
        return None
    program = _wrapper(folder, "mvnw") or "mvn"
    version = _version(folder, _MAVEN_RELEASE, folder.text("pom.xml"))
    toolchain = Toolchain("java", f"maven:3-eclipse-temurin-{version}", version)
    return Recipe("Maven", f"{program} test", [f"{program} --batch-mode test-compile"], ["pom.xml"], toolchain)


def _gradle(folder: Folder) -> Recipe | None:
    if not (scripts := folder.having(*_GRADLE_FILES)):
        return None
    program = _wrapper(folder, "gradlew") or "gradle"
    version = _version(folder, _GRADLE_RELEASE, "".join(map(folder.text, scripts)))
    files = folder.having("gradle.lockfile", "gradle/libs.versions.toml")
    toolchain = Toolchain("java", f"gradle:jdk{version}", version)
    return Recipe("Gradle", f"{program} test", [f"{program} testClasses"], files, toolchain)


def _wrapper(folder: Folder, name: str) -> str | None:
    if not folder.has(name):
        return None
    return f"./{name}" if os.access(folder.path / name, os.X_OK) else f"sh {name}"


def _version(folder: Folder, pattern: str, script: str) -> str:
    if pinned := folder.pinned("java", ".java-version"):
        return number_in(pinned[0], _USUAL).removeprefix("1.").partition(".")[0]
    release = re.search(pattern, script)
    return str(max(int(release[1]), _OLDEST)) if release else _USUAL
