import { buildAppAndCommand, buildLibrary } from './builds.mjs'
import { installMissingPackages } from './tools.mjs'

installMissingPackages()
buildAppAndCommand()
buildLibrary()
