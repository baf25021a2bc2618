import { installMissingPackages } from './tools.mjs'

installMissingPackages()
