export { fileStorage } from '../store/storage/file.ts'
